// A game may keep each gap within reach of the last. Weaker values then get gentler courses, which
// hides how much harder they are. The switch for that is declared with `narrows = true`.
#pragma once

#include "runtime/game/game.h"

// The first such switch, or NULL.
const Tunable *narrowing_switch(const Tunables *tunables);

// The share of the climbing and dropping between gaps that the switch takes out of a few courses of
// the series. 0 if the game has no such switch, or it is off. It plays `game`, opened from `start`.
bool narrowing_measure(Game *game, const GameStart *start, double *share, Error *error);
