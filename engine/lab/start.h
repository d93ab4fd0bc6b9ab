// The lab never plays the game that a person sees. It opens copies, from these.
#pragma once

#include "runtime/game/game.h"

// Starts as `game` did, with the values that it has now. It borrows the game's setup, and `data`,
// which it fills and the caller frees.
GameStart start_like(const Game *game, InputLog *data);
// With `changes`, which may be NULL, on top of its settings. The caller releases the setup.
GameStart start_with(const GameStart *start, const Settings *changes);
