// A game's read-outs and plots as they are now. Taking them cannot disturb play. Each replaces
// what the array held, and keeps its memory.
#pragma once

#include "runtime/game/game.h"
#include "script/followed.h"
#include "script/readouts.h"

bool readings_take(Game *game, Readings *readings, Error *error);
bool curves_take(Game *game, Curves *curves, Error *error);
// 0 if the game is not a lesson.
bool lesson_count_steps(Game *game, size_t *count, Error *error);
// It costs next to nothing in a game that has no `follow`.
bool followed_take(Game *game, Followed *followed, Error *error);
