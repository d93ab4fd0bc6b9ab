#include "cli/bot_option.h"
#include "cli/run.h"
#include "runtime/record/recording_format.h"

static const Option OPTION_NO_WATCH = {"no-watch", NULL, "reload on F5 only, not on saving", 0};

static bool play_recording(const char *path, const Arguments *arguments, Error *error) {
    static const Option *const fixed[] = {GAME_OPTIONS, BOT_OPTIONS, &OPTION_INPUT, &OPTION_RECORD,
                                          &OPTION_NO_WATCH};
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        if (option_text(arguments, fixed[i]))
            return FAIL_VALUE(error, "%s is a recording, so it takes no --%s", path,
                              fixed[i]->name);
    return run_recording(path, arguments, false, error);
}

static bool run(const Arguments *arguments, Error *error) {
    const char *game = arguments->operands.count ? arguments->operands.items[0] : "flappy";
    if (recording_recognise(game))
        return play_recording(game, arguments, error);
    LaunchOptions options;
    bool read = launch_read_live(&options, game, arguments, error);
    options.launch.watch = !option_text(arguments, &OPTION_NO_WATCH);
    bool done = read && run_in_window(&options.launch, arguments, NULL, error);
    launch_free(&options);
    return done;
}

const Command command_play = {
    .name = "play",
    .operands = "[GAME]",
    .most_operands = 1,
    .summary = "play in a window; the word `play` may be left out",
    .options = (const Option *const[]){GAME_OPTIONS, BOT_OPTIONS, &OPTION_INPUT, &OPTION_RECORD,
                                       &OPTION_TRACE, &OPTION_SCREENSHOT, &OPTION_FRAMES,
                                       &OPTION_UNCAPPED, &OPTION_NO_WATCH, &OPTION_STEP,
                                       &OPTION_PLAYER, &OPTION_GHOST, &OPTION_COMPARE, NULL},
    .run = run,
};
