// A game may keep each gap within reach of the last. Weaker values then get gentler courses, which
// hides how much harder they are. By convention, a switch of this name turns that on.
#pragma once

#include "runtime/game/game.h"

#define FAIRNESS_SWITCH "fair"

// The share of the climbing and dropping between gaps that the switch takes out of a few courses of
// the series. 0 if the game has no such switch, or it is off. It plays `game`, opened from `start`.
bool narrowing_measure(Game *game, const GameStart *start, double *share, Error *error);
