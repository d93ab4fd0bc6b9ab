#include "base/os/system.h"
#include "build_info.h"
#include "cli/arguments.h"
#include "cli/exported.h"
#include "cli/help.h"
#include "files/locate.h"
#include "files/pack/pack.h"

// A share code that was pasted without quotes arrives in pieces.
static void join_share_code(Arguments *arguments, Text *code) {
    const char **operands = arguments->operands.items;
    if (arguments->operands.count < 2 || !share_is_code(operands[0]) ||
        file_info(operands[0]).kind != FILE_MISSING)
        return;
    size_t kept = 1;
    text_add_string(code, operands[0]);
    for (size_t i = 1; i < arguments->operands.count; i++) {
        if (strchr(operands[i], '='))
            operands[kept++] = operands[i];
        else
            text_add_format(code, " %s", operands[i]);
    }
    operands[0] = code->bytes;
    arguments->operands.count = kept;
}

static const char *hint_for_extra(const Arguments *arguments, const char *extra) {
    if (strchr(extra, '=') && option_text(arguments, &OPTION_SET))
        return "; give each value its own --set, in quotes if it has spaces";
    if (string_starts_with(extra, "\xE2\x80\x93") || string_starts_with(extra, "\xE2\x80\x94"))
        return "; an option starts with two hyphens, not a dash";
    return strchr(extra, '=') ? "; put --set before it" : "";
}

static bool check_operands(const Command *command, const Arguments *arguments, Error *error) {
    if (arguments->operands.count < command->least_operands)
        return FAIL_VALUE(error, "usage: %s", help_usage(command).text);
    if (arguments->operands.count <= command->most_operands)
        return true;
    const char *extra = arguments->operands.items[command->most_operands];
    const char *hint = hint_for_extra(arguments, extra);
    return FAIL_VALUE(error, "unexpected '%s'%s%s", extra,
                      *hint ? hint : "; usage: ", *hint ? "" : help_usage(command).text);
}

// With no command the first word is a game, unless it was meant for a command.
static bool check_first_word(const char *word, Error *error) {
    Path script;
    return file_info(word).kind == FILE_REGULAR ||
           locate_game(word, NULL, &script, IGNORE_ERROR("the command reports it")) ||
           command_not_misspelt(word, error);
}

static bool run(const Command *command, bool named, const Arguments *arguments, Error *error) {
    if (option_text(arguments, &OPTION_VERSION))
        puts("pipit " PIPIT_VERSION);
    else if (option_text(arguments, &OPTION_HELP) && named)
        help_print_command(command);
    else if (option_text(arguments, &OPTION_HELP))
        help_print_overview();
    else
        return (named || !arguments->operands.count ||
                check_first_word(arguments->operands.items[0], error)) &&
               check_operands(command, arguments, error) && command->run(arguments, error);
    return true;
}

static bool run_words(int count, char **words, Error *error) {
    const Command *command = count > 1 ? command_named(words[1]) : NULL;
    bool named = command;
    if (!named && count > 1 && words[1][0] != '-' && !check_first_word(words[1], error))
        return false;
    command = named ? command : command_named("play");
    Arguments arguments = {0};
    Text code = {0};
    bool done = arguments_parse(command, count - named, words + named, &arguments, error);
    join_share_code(&arguments, &code);
    done = done && run(command, named, &arguments, error);
    arguments_free(&arguments);
    text_free(&code);
    return done;
}

static bool flush_results(Error *error) {
    return file_commit(&(FileWriter){.stream = stdout, .path = {"stdout"}}, error);
}

int main(int count, char **words) {
    Error error = {0};
    bool exported = pack_is_attached(file_of_program().text);
    if ((exported ? exported_play : run_words)(count, words, &error) && flush_results(&error))
        return STATUS_DONE;
    if (*error.text) {
        report("pipit: %s", error.text);
        system_alert(error.text);
    }
    return error.kind == ERROR_BAD_VALUE ? STATUS_USAGE : STATUS_FAULT;
}
