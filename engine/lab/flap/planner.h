// Plans every press through the pipes that are in sight.
#pragma once

#include "lab/flap/sight.h"
#include "lab/flap/track.h"

// Zeroed, it is empty. Once prepared, planning allocates nothing.
typedef struct {
    Corridor corridor;
    Track track;
    Tick holds; // for how many ticks the plan is good, unless another pipe comes into sight
} Planner;

void planner_prepare(Planner *planner);
void planner_free(Planner *planner);
// `wait` and `spacing` are as in a TrackQuery. False if it finds no way.
bool planner_plan(Planner *planner, const Sight *sight, Motion motion, Tick wait, Tick spacing);
