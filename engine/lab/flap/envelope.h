// Bounds every play at once. For each time since the last press it keeps the highest and the lowest
// that the player could be. That takes in more than can really be flown and never less, so when
// nothing is left, no play gets further.
#pragma once

#include "lab/flap/corridor.h"

// How many slices some play might survive. The start is only known to within `doubt` pixels.
size_t envelope_reach(const Flight *flight, const Corridor *corridor, Motion start, double doubt,
                      Tick wait);
