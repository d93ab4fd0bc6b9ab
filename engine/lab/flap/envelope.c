#include "lab/flap/envelope.h"

#include <math.h>

// Covers the rounding by which the game's own arithmetic may differ.
#define LENIENCE 1e-7

enum { AGES = 512 }; // the last holds every play whose press is older still

typedef struct {
    Motion least, most;
} Range;

static const Range EMPTY = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static bool is_empty(Range range) {
    return range.least.y > range.most.y;
}

static Range merged(Range a, Range b) {
    return (Range){{lesser(a.least.y, b.least.y), lesser(a.least.vy, b.least.vy)},
                   {greater(a.most.y, b.most.y), greater(a.most.vy, b.most.vy)}};
}

// Whether or not the ceiling and the floor are deadly, a play that they only stop is counted in.
static Range stopped_by_limits(const Flight *flight, Range range) {
    if (range.least.y < flight->ceiling)
        range.most.vy = greater(range.most.vy, 0);
    if (range.most.y > flight->floor)
        range.least.vy = lesser(range.least.vy, 0);
    range.least.y = clamp(range.least.y, flight->ceiling, flight->floor);
    range.most.y = clamp(range.most.y, flight->ceiling, flight->floor);
    return range;
}

static Range advanced(const Flight *flight, const Slice *slice, Range was) {
    if (is_empty(was))
        return EMPTY;
    Range range = {flight_step(flight, was.least), flight_step(flight, was.most)};
    double least_step = range.least.y - was.least.y, most_step = range.most.y - was.most.y;
    if (range.least.y < flight->ceiling)
        most_step = greater(most_step, 0);
    if (range.most.y > flight->floor)
        least_step = lesser(least_step, 0);
    range = stopped_by_limits(flight, range);
    double top = slice->top, bottom = slice->bottom;
    for (const Edge *edge = slice->edges; edge < slice->edges + slice->edge_count; edge++) {
        top = greater(top, edge->top + (1 - edge->share) * least_step);
        bottom = lesser(bottom, edge->bottom + (1 - edge->share) * most_step);
    }
    range.least.y = greater(range.least.y, top - LENIENCE);
    range.most.y = lesser(range.most.y, bottom + LENIENCE);
    return is_empty(range) ? EMPTY : range;
}

static Range after_press(const Flight *flight, const Range *ages) {
    Range all = EMPTY;
    for (Tick age = flight->flap.cooldown < AGES ? flight->flap.cooldown : AGES - 1; age < AGES;
         age++)
        all = merged(all, ages[age]);
    return is_empty(all) ? EMPTY
                         : (Range){flight_press(flight, all.least), flight_press(flight, all.most)};
}

size_t envelope_reach(const Flight *flight, const Corridor *corridor, Motion start, double doubt,
                      Tick wait) {
    Range ages[AGES];
    for (size_t age = 0; age < AGES; age++)
        ages[age] = EMPTY;
    Tick start_age = flight->flap.cooldown - wait;
    ages[start_age < AGES ? start_age : AGES - 1] =
        (Range){{start.y - doubt, start.vy}, {start.y + doubt, start.vy}};
    for (size_t tick = 0; tick < corridor->count; tick++) {
        ages[0] = merged(ages[0], after_press(flight, ages));
        ages[AGES - 2] = merged(ages[AGES - 2], ages[AGES - 1]);
        bool any = false;
        for (size_t age = AGES - 1; age > 0; age--) {
            ages[age] = advanced(flight, &corridor->items[tick], ages[age - 1]);
            any |= !is_empty(ages[age]);
        }
        ages[0] = EMPTY;
        if (!any)
            return tick;
    }
    return corridor->count;
}
