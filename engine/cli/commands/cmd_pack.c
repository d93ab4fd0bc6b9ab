#include "cli/with_game.h"
#include "files/locate.h"
#include "runtime/author/bundle.h"

static const Option OPTION_OUTPUT = {"output", "FILE", "where to write it (default NAME.zip)", 'o'};

enum { MOST_SHOWN = 20 };

static void show(const Bundle *bundle, const char *heading, const StringList *paths) {
    for (size_t i = 0; i < paths->count && i < MOST_SHOWN; i++)
        report("%-9s %s", heading, bundle_name(bundle, paths->items[i]));
    if (paths->count > MOST_SHOWN)
        report("%-9s and %zu more", heading, paths->count - MOST_SHOWN);
}

static bool pack(Game *game, const Arguments *arguments, Error *error) {
    Path usual =
        path_format("%s.zip", locate_plain_name(setup_main(game_setup(game))->path.text).text);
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

// A pack under one of these names would seem to be an export, and would not open as one.
static bool check_ending(const char *path, Error *error) {
    static const char *const endings[][2] = {{".html", "web"},     {".htm", "web"},
                                             {".exe", "windows"},  {".appimage", "linux"},
                                             {".tar.gz", "linux"}, {".tgz", "linux"}};
    for (size_t i = 0; path && i < COUNT_OF(endings); i++)
        if (string_ends_with_any_case(path, endings[i][0]))
            return FAIL_VALUE(error,
                              "%s: a pack is a zip that Pipit plays; to play without Pipit, "
                              "use `pipit export GAME --for %s`",
                              path, endings[i][1]);
    return true;
}

static bool run(const Arguments *arguments, Error *error) {
    const char *name = arguments->operands.items[0];
    if (file_info(name).kind == FILE_MISSING && share_is_code(name))
        return FAIL_VALUE(error,
                          "a share code has no files; `pipit new NAME --from CODE` makes them");
    return check_ending(option_text(arguments, &OPTION_OUTPUT), error) &&
           outputs_check(arguments, (const Option *const[]){&OPTION_OUTPUT, NULL}, error) &&
           with_game(name, arguments, pack, error);
}

const Command command_pack = {
    .name = "pack",
    .operands = "GAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "put a game in one zip file that Pipit can play",
    .options = (const Option *const[]){&OPTION_OUTPUT, NULL},
    .run = run,
};
