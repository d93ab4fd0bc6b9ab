// In most ticks of a game of pipes, one body falls, the pipes slide, and nothing meets anything.
// Coasting makes a run of such ticks without leaving the processor's registers. It ends in exactly
// the state that the same ticks would, one by one, and it stops short of any that it is unsure of.
#pragma once

#include "sim/world.h"

// How far a body goes in a tick in which its speed changes from `before` to `after`.
static inline double step_between(double before, double after, StepOrder order) {
    return order == STEP_SPEED_FIRST      ? after
           : order == STEP_POSITION_FIRST ? before
                                          : (before + after) / 2;
}

// Completes ticks until `until` of them are, or one would need more than moving. It may make none.
void world_coast(World *world, Tick until);
