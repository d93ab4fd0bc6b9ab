// What a bot knows of the pipes: those that it has had time to notice and has not left behind.
#pragma once

#include "lab/flap/flight.h"

// No plan looks further ahead than this many ticks.
enum { SIGHT_HORIZON = 4096 };

typedef struct {
    const World *world;
    const Flight *flight;
    const Pipe *first, *end;
    double speed;
    Tick next_seen; // in how many ticks it will know of another
} Sight;

// `reaction` is in ticks.
Sight sight_of(const World *world, const Flight *flight, double reaction);
// A number that changes when the pipes do something that could not be foreseen.
double sight_digest(const Sight *sight);
// No pipe comes into sight or is left behind in fewer ticks than this.
Tick sight_lasts(const Sight *sight);
// The height to keep to when no pipe is in sight.
double sight_middle(const Sight *sight);

// As a person plays: falls until a press, no sooner than `wait`, would centre the arc in the gap
// that is next by then. `guessed` says that this gap is not in sight yet.
Tick sight_ideal_press(const Sight *sight, Motion motion, Tick wait, bool *guessed);

static inline Tick ticks_to_cover(double distance, double speed) {
    return distance <= 0                       ? 0
           : distance >= speed * SIGHT_HORIZON ? SIGHT_HORIZON
                                               : (Tick)(distance / speed) + 1;
}

// How far a pipe must move to reach the player, and to leave it behind.
static inline double distance_to_enter(const Pipe *pipe, const Flight *flight) {
    return pipe->x - flight->x - flight->reach.x;
}

static inline double distance_to_clear(const Pipe *pipe, const Flight *flight) {
    return pipe->x + pipe->width - flight->x + flight->reach.x;
}
