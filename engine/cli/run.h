// A session with whatever the command line attaches to it: an input file, a bot and a trace.
#pragma once

#include "cli/command.h"

extern const Option OPTION_FRAMES, OPTION_UNCAPPED, OPTION_PLAYER, OPTION_GHOST, OPTION_COMPARE;

// Plays in a window until the user quits. `tool` names a studio tool to open, or is NULL.
bool run_in_window(const Launch *launch, const Arguments *arguments, const char *tool,
                   Error *error);
// Runs that many ticks with no display, and prints how the game stands.
bool run_headless(const Launch *launch, const Arguments *arguments, Tick ticks, Error *error);
// Watches a recording, or checks it with no display.
bool run_recording(const char *path, const Arguments *arguments, bool verify, Error *error);
