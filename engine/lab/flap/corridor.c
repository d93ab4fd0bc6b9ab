#include "lab/flap/corridor.h"

#include <math.h>

void corridor_extend(Corridor *corridor, size_t ticks) {
    ARRAY_RESERVE(corridor, corridor->count + ticks);
    Slice *slice = corridor->items + corridor->count;
    for (corridor->count += ticks; ticks > 0; ticks--, slice++) {
        slice->top = -INFINITY;
        slice->bottom = INFINITY;
        slice->aim = NAN;
        slice->edge_count = 0;
    }
}

static Edge opening_at(const Pipe *pipe, const Flight *flight, double share) {
    double middle = lerp(pipe->was_gap_y, pipe->gap_y, share) * flight->down;
    double room = pipe->gap / 2 - flight->reach.y;
    return (Edge){share, middle - room, middle + room};
}

// Notes the moment at which the pipe's left side crosses `x`, if that falls within the tick.
static void add_edge(Slice *slice, const Pipe *pipe, const Flight *flight, double x) {
    if (pipe->was_x >= x && pipe->x <= x && pipe->was_x > pipe->x &&
        slice->edge_count < COUNT_OF(slice->edges))
        slice->edges[slice->edge_count++] =
            opening_at(pipe, flight, (pipe->was_x - x) / (pipe->was_x - pipe->x));
}

void slice_add_pipe(Slice *slice, const Pipe *pipe, const Flight *flight, bool swept) {
    double enters = flight->x + flight->reach.x;
    double leaves = flight->x - flight->reach.x - pipe->width;
    if (pipe->x >= enters || pipe->was_x <= leaves)
        return;
    if (pipe->x > leaves) {
        Edge opening = opening_at(pipe, flight, 1);
        slice->top = greater(slice->top, opening.top);
        slice->bottom = lesser(slice->bottom, opening.bottom);
    }
    if (swept) {
        add_edge(slice, pipe, flight, enters);
        add_edge(slice, pipe, flight, leaves);
    }
    slice->aim = pipe->gap_y * flight->down;
}

void corridor_aim(Corridor *corridor, double last_aim) {
    double aim = last_aim;
    for (size_t i = corridor->count; i-- > 0;) {
        aim = isnan(corridor->items[i].aim) ? aim : corridor->items[i].aim;
        corridor->items[i].aim = aim;
    }
}
