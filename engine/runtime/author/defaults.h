// Saving values into a game's own script. Only a literal changes, or a variant's `extends` gains an
// entry; every other byte stays. The new text is loaded first, and written only if it gives the
// values that were asked for. On failure nothing has been written.
#pragma once

#include "runtime/game/game.h"

// Appends a value that tunable_parse accepts, as a script would write it.
void defaults_add_literal(Text *source, const Tunable *tunable, const char *value);
// False, with the reason, for a game that is installed, packed or read-only. It needs a variant.
bool defaults_writable(const Game *game, Error *error);
// Makes these values the defaults. `summary` gains a line for each one that changed, such as
// "flappy.lua:12: gravity 0.42 → 0.6". It refuses a default that is an expression, and a file that
// has changed since the game was loaded. The game itself is not reloaded.
bool defaults_write(const Game *game, const Settings *values, Text *summary, Error *error);
// Drops the values that have no literal to go in. False, with the first reason, if there were any.
bool defaults_keep_savable(const Game *game, Settings *values, Error *error);

typedef struct {
    size_t index;
    bool answered; // so its question's values lie over its own
} StepChoice;

// As defaults_write, but into one step of the game's lesson.
bool defaults_write_step(Game *game, StepChoice step, const Settings *values, Text *summary,
                         Error *error);

// Declares a new preset in the game's script.
bool defaults_add_preset(const Game *game, const char *name, const Settings *values, Error *error);
