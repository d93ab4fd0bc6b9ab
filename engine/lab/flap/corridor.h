// A course as the player meets it: for each tick to come, the heights that its centre may be at.
// Pipes move the same whatever is pressed, so flying a course is finding a path through this.
#pragma once

#include "lab/flap/flight.h"

// The moment within a tick at which a pipe begins or ceases to be level with the player.
typedef struct {
    double share; // of the tick
    double top, bottom;
} Edge;

typedef struct {
    double top, bottom; // at the end of the tick
    double aim;         // the middle of the gap that is being flown through or towards
    size_t edge_count;
    Edge edges[2];
} Slice;

typedef ARRAY(Slice) Corridor;

// Adds ticks in which nothing is in the way.
void corridor_extend(Corridor *corridor, size_t ticks);
// Narrows a tick by a pipe, which has just made that tick's move.
void slice_add_pipe(Slice *slice, const Pipe *pipe, const Flight *flight, bool swept);
// Aims each free tick at the next gap, and those after the last at `last_aim`.
void corridor_aim(Corridor *corridor, double last_aim);
