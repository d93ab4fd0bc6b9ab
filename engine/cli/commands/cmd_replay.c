#include "cli/run.h"

static const Option OPTION_VERIFY = {
    "verify", NULL, "play with no window, and fail at the first tick that differs", 0};

static bool run(const Arguments *arguments, Error *error) {
    bool verify = option_text(arguments, &OPTION_VERIFY);
    if (!verify && option_text(arguments, &OPTION_JSON))
        return FAIL_VALUE(error, "--json needs --verify");
    const Option *for_window =
        option_text(arguments, &OPTION_FRAMES) ? &OPTION_FRAMES : &OPTION_UNCAPPED;
    if (verify && option_text(arguments, for_window))
        return FAIL_VALUE(error, "--%s is for a window, and --verify opens none", for_window->name);
    return run_recording(arguments->operands.items[0], arguments, verify, error);
}

const Command command_replay = {
    .name = "replay",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "watch a recording, or check that it plays the same",
    .options = (const Option *const[]){&OPTION_VERIFY, &OPTION_TRACE, &OPTION_SCREENSHOT,
                                       &OPTION_JSON, &OPTION_FRAMES, &OPTION_UNCAPPED, NULL},
    .run = run,
};
