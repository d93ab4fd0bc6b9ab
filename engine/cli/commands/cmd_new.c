#include "cli/help.h"
#include "cli/with_game.h"
#include "files/locate.h"
#include "runtime/author/variant.h"

#include <string.h>

static const Option OPTION_FROM = {"from", "GAME", "the game to start from (default flappy)", 0};
static const Option OPTION_COPY = {"copy", NULL, "copy its script, instead of extending it", 0};
static const Option OPTION_BLANK = {"blank", NULL, "start an empty game", 0};

// A lesson's words and steps are what its new owner wants to edit.
static bool is_shipped_lesson(const Game *game) {
    Path name = locate_shipped_name(setup_main(game_setup(game))->path.text);
    return string_starts_with(name.text, "lessons/");
}

static bool announce(const char *folder, Error *error) {
    Path script;
    if (!locate_game(folder, NULL, &script, error))
        return false;
    print_path(script.text);
    const char *quote = strpbrk(folder, " '&();") ? "\"" : "";
    const char *dot = *folder == '-' || command_named(folder) ? "./" : "";
    report("Play it with: pipit %s%s%s%s", quote, dot, folder, quote);
    return true;
}

static bool create_blank(const Arguments *arguments, Error *error) {
    const Option *const needing_a_base[] = {&OPTION_FROM, &OPTION_COPY, &OPTION_SET,
                                            &OPTION_PRESET};
    for (size_t i = 0; i < COUNT_OF(needing_a_base); i++)
        if (option_text(arguments, needing_a_base[i]))
            return FAIL_VALUE(error, "--blank starts from nothing, so it takes no --%s",
                              needing_a_base[i]->name);
    const char *folder = arguments->operands.items[0];
    return variant_blank(folder, error) && announce(folder, error);
}

static bool create(Game *game, const Arguments *arguments, Error *error) {
    const char *folder = arguments->operands.items[0];
    const Setup *setup = game_setup(game);
    bool copies = option_text(arguments, &OPTION_COPY) || is_shipped_lesson(game);
    if (copies && setup->settings.count)
        return FAIL_VALUE(error,
                          "a copy keeps its values; change them afterwards with `pipit set`");
    if (setup->games.count > 1)
        return FAIL_VALUE(error, "a variant has one base, and this code names several games");
    if (!(copies ? variant_copy : variant_create)(folder, game, error))
        return false;
    if (!copies && file_info(path_join(folder, "base.zip").text).kind == FILE_REGULAR)
        report("The base is not next door, so a copy of it is in base.zip.");
    return announce(folder, error);
}

static bool run(const Arguments *arguments, Error *error) {
    const char *base = option_text(arguments, &OPTION_FROM);
    if (!*arguments->operands.items[0])
        return FAIL_VALUE(error, "the game needs a name");
    if (option_text(arguments, &OPTION_BLANK))
        return create_blank(arguments, error);
    return with_game(base ? base : "flappy", arguments, create, error);
}

const Command command_new = {
    .name = "new",
    .operands = "NAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "start a variant or a new game in the folder NAME",
    .options = (const Option *const[]){&OPTION_FROM, &OPTION_COPY, &OPTION_BLANK, &OPTION_SET,
                                       &OPTION_PRESET, NULL},
    .run = run,
};
