#include "cli/bot_option.h"
#include "cli/run.h"

static const Option OPTION_TICKS = {"ticks", "N", "how many ticks to run; required", 0};

static bool run(const Arguments *arguments, Error *error) {
    Tick ticks = 0;
    if (!option_text(arguments, &OPTION_TICKS))
        return FAIL_VALUE(error, "say how long to run, as in `pipit sim GAME --ticks 600`");
    if (!option_integer(arguments, &OPTION_TICKS, 0, (Tick)1e12, &ticks, error))
        return false;
    LaunchOptions options;
    bool done = launch_read(&options, arguments->operands.items[0], arguments, error) &&
                run_headless(&options.launch, arguments, ticks, error);
    launch_free(&options);
    return done;
}

const Command command_sim = {
    .name = "sim",
    .operands = "GAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "run a number of ticks with no display or sound",
    .options = (const Option *const[]){&OPTION_TICKS, GAME_OPTIONS, BOT_OPTIONS, &OPTION_INPUT,
                                       &OPTION_RECORD, &OPTION_TRACE, &OPTION_SCREENSHOT,
                                       &OPTION_JSON, NULL},
    .run = run,
};
