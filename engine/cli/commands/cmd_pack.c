#include "cli/with_game.h"
#include "files/user/catalogue.h"
#include "runtime/author/bundle.h"

static const Option OPTION_OUTPUT = {"output", "FILE", "where to write it (default NAME.zip)", 'o'};

enum { MOST_SHOWN = 20 };

static void show(const Bundle *bundle, const char *heading, const NameList *paths) {
    for (size_t i = 0; i < paths->count && i < MOST_SHOWN; i++)
        report("%-9s %s", heading, bundle_name(bundle, paths->items[i]));
    if (paths->count > MOST_SHOWN)
        report("%-9s and %zu more", heading, paths->count - MOST_SHOWN);
}

static bool pack(Game *game, const Arguments *arguments, Error *error) {
    Path usual =
        path_format("%s.zip", catalogue_plain_name(setup_main(game_setup(game))->path.text).text);
    const char *given = option_text(arguments, &OPTION_OUTPUT), *path = given ? given : usual.text;
    Bundle bundle;
    bool packed = bundle_release(&bundle, game, error) && bundle_pack(&bundle, path, error);
    if (packed) {
        show(&bundle, "packed", &bundle.files);
        show(&bundle, "left out", &bundle.left_out);
    }
    if (packed && !string_equal(path, "-"))
        print_path(path);
    bundle_free(&bundle);
    return packed;
}

static bool run(const Arguments *arguments, Error *error) {
    const char *name = arguments->operands.items[0];
    if (file_info(name).kind == FILE_MISSING && share_is_code(name))
        return FAIL_VALUE(error,
                          "a share code has no files; `pipit new NAME --from CODE` makes them");
    return outputs_check(arguments, (const Option *const[]){&OPTION_OUTPUT, NULL}, error) &&
           with_game(name, arguments, pack, error);
}

const Command command_pack = {
    .name = "pack",
    .operands = "GAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "make one file of a game, which plays as it is",
    .options = (const Option *const[]){&OPTION_OUTPUT, NULL},
    .run = run,
};
