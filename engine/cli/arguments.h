// From the words of a command line to Arguments.
#pragma once

#include "cli/command.h"

// Every command takes these.
extern const Option OPTION_HELP, OPTION_VERSION;

// `words[0]` is skipped. Free the arguments whether or not it succeeds.
bool arguments_parse(const Command *command, int count, char **words, Arguments *arguments,
                     Error *error);
void arguments_free(Arguments *arguments);
