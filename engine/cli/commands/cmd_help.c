#include "cli/help.h"

static bool run(const Arguments *arguments, Error *error) {
    if (!arguments->operands.count) {
        help_print_overview();
        return true;
    }
    const char *name = arguments->operands.items[0];
    const Command *command = command_named(name);
    if (!command)
        return command_not_misspelt(name, error) &&
               FAIL_VALUE(error, "unknown command '%s'; see `pipit --help`", name);
    help_print_command(command);
    return true;
}

const Command command_help = {
    .name = "help",
    .operands = "[COMMAND]",
    .most_operands = 1,
    .summary = "list the commands, or one command's options",
    .run = run,
};
