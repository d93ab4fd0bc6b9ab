// For commands that look at a game without playing it.
#pragma once

#include "cli/command.h"

typedef bool GameWork(Game *game, const Arguments *arguments, Error *error);

// Opens the game as launch_read describes it, does the work, and closes it.
bool with_game(const char *name, const Arguments *arguments, GameWork *work, Error *error);
