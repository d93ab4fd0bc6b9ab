// How the player rises and falls: what a bot needs in order to look ahead without running the game.
// Heights here are measured along gravity, so a game that is upside down needs no case of its own.
#pragma once

#include "sim/world.h"

// A press makes the speed `kick` + `keep` × the speed.
typedef struct {
    size_t action;
    double kick, keep;
    Tick cooldown; // at least 1
} Flap;

typedef struct {
    Flap flap;
    double down; // 1, or -1 while gravity pulls up the screen
    double pull, max_fall;
    StepOrder step;
    double arc; // the height of each one when the player keeps level
    double ceiling, floor;
    double x;
    Vector reach;
} Flight;

static inline Tick sooner(Tick a, Tick b) {
    return a < b ? a : b;
}

static inline Tick later(Tick a, Tick b) {
    return a > b ? a : b;
}

Flight flight_of(const Body *player, Flap flap);
bool flight_equal(const Flight *a, const Flight *b);
// How many ticks must pass before the game takes another press.
Tick flight_wait(const Flight *flight, const World *world);
bool motion_near(Motion a, Motion b);

static inline Motion flight_motion(const Flight *flight, const Body *player) {
    return (Motion){player->y * flight->down, player->vy * flight->down};
}

static inline Motion flight_press(const Flight *flight, Motion motion) {
    return (Motion){motion.y, flight->flap.kick + flight->flap.keep * motion.vy};
}

static inline Gravity flight_gravity(const Flight *flight) {
    return (Gravity){flight->pull, flight->max_fall, false, flight->step};
}

static inline Motion flight_step(const Flight *flight, Motion motion) {
    return step_fall(flight_gravity(flight), motion);
}

// How far a press lifts the player when the speed just after it is `vy`.
static inline double flight_rise(const Flight *flight, double vy) {
    double up = greater(-vy, 0);
    return up * (up * (0.5 / flight->pull) + step_distance(0.5, -0.5, flight->step));
}

static inline double flight_arc_ticks(const Flight *flight) {
    return -2 * flight->flap.kick / flight->pull;
}

// The rule that every bot aims by: press once the arc that follows would be centred on `aim`, or
// lower. Half a tick's fall is counted, so that on average the press is not late.
static inline bool flight_wants_press(const Flight *flight, Motion motion, double aim) {
    double rise =
        flight->flap.keep == 0 ? flight->arc : flight_rise(flight, flight_press(flight, motion).vy);
    return motion.y + motion.vy / 2 > aim + (rise - flight->arc / 2);
}
