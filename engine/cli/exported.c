#include "cli/exported.h"

#include "build_info.h"
#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/run.h"
#include "files/pack/attachment.h"

static const Command PLAYER = {
    .options = (const Option *const[]){&OPTION_SEED, &OPTION_INPUT, &OPTION_RECORD, &OPTION_TRACE,
                                       &OPTION_SCREENSHOT, &OPTION_FRAMES, &OPTION_UNCAPPED, NULL},
};

static bool play(Attachment *attachment, Arguments *arguments, Error *error) {
    if (!attachment->studio)
        *ARRAY_PUSH(&arguments->options) = (GivenOption){&OPTION_PLAYER, ""};
    LaunchOptions options;
    bool done = launch_read_live(&options, attachment->script.text, arguments, error);
    options.launch.settings = &attachment->values;
    options.launch.slot = attachment->slot.text;
    options.launch.watch = false;
    done = done && run_in_window(&options.launch, arguments, NULL, error);
    launch_free(&options);
    return done;
}

static bool run(Arguments *arguments, Error *error) {
    if (arguments->operands.count > 0)
        return FAIL_VALUE(error, "unexpected '%s'; see --help", arguments->operands.items[0]);
    if (option_text(arguments, &OPTION_HELP) || option_text(arguments, &OPTION_VERSION)) {
        puts("A game made with Pipit " PIPIT_VERSION ". Esc opens its menu.");
        help_print_options(&PLAYER);
        return true;
    }
    Attachment attachment;
    bool done = attachment_open(file_of_program().text, &attachment, error) &&
                play(&attachment, arguments, error);
    ARRAY_FREE(&attachment.values);
    return done;
}

bool exported_play(int count, char **words, Error *error) {
    Arguments arguments = {0};
    bool done = arguments_parse(&PLAYER, count, words, &arguments, error) && run(&arguments, error);
    arguments_free(&arguments);
    return done;
}
