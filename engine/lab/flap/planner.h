// Plans every press through the pipes that are in sight.
#pragma once

#include "lab/flap/sight.h"
#include "lab/flap/track.h"

// Zeroed, it is empty. Once prepared, planning allocates nothing.
typedef struct {
    Corridor corridor;
    Track track;
    Tick holds; // for how many ticks the plan is good, unless another pipe comes into sight
} Foresight;

void foresight_prepare(Foresight *foresight);
void foresight_free(Foresight *foresight);
// `wait` and `spacing` are as in a TrackQuery. False if it finds no way.
bool foresight_plan(Foresight *foresight, const Sight *sight, Motion motion, Tick wait,
                    Tick spacing);
