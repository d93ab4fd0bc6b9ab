#include "cli/help.h"

#include "cli/arguments.h"
#include "files/locate.h"

#define ENTRY(name) extern const Command command_##name;
#include "cli/cmd_list.h"
#undef ENTRY

static const Command *const COMMANDS[] = {
#define ENTRY(name) &command_##name,
#include "cli/cmd_list.h"
#undef ENTRY
    NULL};

const Command *command_named(const char *name) {
    for (const Command *const *command = COMMANDS; *command; command++)
        if (string_equal((*command)->name, name))
            return *command;
    return NULL;
}

bool command_not_misspelt(const char *word, Error *error) {
    if (command_named(word))
        return FAIL_VALUE(error, "put the command first: pipit %s ...", word);
    Suggestion suggestion = suggest_for(word);
    StringList games = locate_shipped_names();
    for (size_t i = 0; i < games.count; i++)
        suggest_offer(&suggestion, games.items[i]);
    string_list_free(&games);
    for (const Command *const *command = COMMANDS; *command; command++)
        suggest_offer(&suggestion, (*command)->name);
    return !command_named(suggestion.closest) ||
           FAIL_VALUE(error, "unknown command '%s'%s", word, suggest_hint(&suggestion));
}

static Path synopsis(const Command *command) {
    const char *operands = command->operands ? command->operands : "";
    return path_format("%s%s%s", command->name, *operands ? " " : "", operands);
}

Path help_usage(const Command *command) {
    bool has_options = command->options && *command->options;
    return path_format("pipit %s%s", synopsis(command).text, has_options ? " [OPTIONS]" : "");
}

static void print_row(const char *term, const char *meaning) {
    printf("  %-26s  %s\n", term, meaning);
}

static void print_option(const Option *option) {
    char letter[] = {'-', option->letter, ',', ' ', '\0'};
    Path term = path_format("%s--%s %s", option->letter ? letter : "", option->name,
                            option->argument ? option->argument : "");
    print_row(term.text, option->help);
}

void help_print_options(const Command *command) {
    for (const Option *const *option = command->options; option && *option; option++)
        print_option(*option);
    print_option(&OPTION_HELP);
}

void help_print_overview(void) {
    puts("Pipit is a 2D game engine whose games are Lua scripts that you change while they run.\n\n"
         "Usage: pipit [GAME] [OPTIONS]\n"
         "       pipit COMMAND [ARGUMENTS] [OPTIONS]\n\n"
         "GAME is a shipped game's name, a .lua file, a folder with a main.lua, a .zip pack or a\n"
         "share code. With none, Pipit plays flappy. In the window, F1 lists the keys.\n\n"
         "Commands:");
    for (const Command *const *command = COMMANDS; *command; command++)
        print_row(synopsis(*command).text, (*command)->summary);
    puts("\nOptions for playing:");
    help_print_options(&command_play);
    print_option(&OPTION_VERSION);
    puts("\n`pipit COMMAND --help` lists a command's options. The exit status is 0 when done, 1 if "
         "a\n"
         "game, file or check is at fault, and 2 if the command line is wrong.");
}

void help_print_command(const Command *command) {
    printf("Usage: %s\n  %s\n\nOptions:\n", help_usage(command).text, command->summary);
    help_print_options(command);
}
