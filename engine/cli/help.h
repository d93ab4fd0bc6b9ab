// What Pipit says about itself, all of it derived from the commands.
#pragma once

#include "cli/command.h"

// NULL if there is none.
const Command *command_named(const char *name);
// False, with a message, if the word is near to a command's name, and nearer than to a game's.
bool command_not_misspelt(const char *word, Error *error);

// Such as "pipit sim GAME [OPTIONS]".
Path help_usage(const Command *command);
void help_print_overview(void);
void help_print_options(const Command *command);
void help_print_command(const Command *command);
