// A game's read-outs and plots as they are now. Taking them cannot disturb play. Each replaces
// what the array held, and keeps its memory.
#pragma once

#include "runtime/game/game.h"
#include "script/readouts.h"

bool readings_take(Game *game, Readings *readings, Error *error);
bool curves_take(Game *game, Curves *curves, Error *error);
