// One tick of a fall. Bodies, rigid bodies, coasting and the bots' looking ahead all take this
// step, so they agree to the last digit. A body with other forces takes the finer one at the end.
#pragma once

#include "base/maths.h"
#include "sim/collide/box.h"

typedef enum { STEP_SPEED_FIRST, STEP_POSITION_FIRST, STEP_EXACT } StepOrder;

typedef struct {
    double pull; // added to the speed
    double max_fall;
    bool upward; // the direction in which `max_fall` holds
    StepOrder order;
} Gravity;

typedef struct {
    double y, vy;
} Motion;

static inline double step_speed(Gravity gravity, double vy) {
    return LIKELY(!gravity.upward) ? lesser(vy + gravity.pull, gravity.max_fall)
                                   : greater(vy + gravity.pull, -gravity.max_fall);
}

// How far a body goes in a tick in which its speed changes from `before` to `after`.
static inline Lanes step_distances(Lanes before, Lanes after, StepOrder order) {
    return LIKELY(order == STEP_SPEED_FIRST) ? after
           : order == STEP_POSITION_FIRST    ? before
                                             : (before + after) / 2;
}

static inline double step_distance(double before, double after, StepOrder order) {
    return step_distances((Lanes){before, before}, (Lanes){after, after}, order)[0];
}

static inline Motion step_fall(Gravity gravity, Motion motion) {
    double vy = step_speed(gravity, motion.vy);
    return (Motion){motion.y + step_distance(motion.vy, vy, gravity.order), vy};
}

// For many ticks in a row. The speed is also summed without its limit, which gives the same speeds,
// but spares each tick the wait for the last one's comparison.
typedef struct {
    Motion now;
    double unlimited;
} Fall;

// Gravity must not pull away from `max_fall` while the speed is beyond it. After any step it is
// not.
static inline Fall fall_from(Motion motion) {
    return (Fall){motion, motion.vy};
}

static inline Fall fall_on(Gravity gravity, Fall fall) {
    double vy = step_speed(gravity, fall.unlimited);
    return (Fall){{fall.now.y + step_distance(fall.now.vy, vy, gravity.order), vy},
                  fall.unlimited + gravity.pull};
}

// Where a body is, how fast it goes and the energy that it has lost; or how fast those change.
typedef struct {
    Vector at, speed;
    double lost;
} Phase;

typedef Phase PhaseRate(const void *context, Phase phase);

static inline Phase phase_along(Phase from, Phase rate, double time) {
    return (Phase){vector_along(from.at, rate.at, time), vector_along(from.speed, rate.speed, time),
                   from.lost + rate.lost * time};
}

// The classical method of the fourth order. Under a constant pull it is STEP_EXACT.
static inline Phase step_runge_kutta(Phase from, double time, PhaseRate *rate,
                                     const void *context) {
    Phase first = rate(context, from), second = rate(context, phase_along(from, first, time / 2));
    Phase third = rate(context, phase_along(from, second, time / 2));
    Phase fourth = rate(context, phase_along(from, third, time));
    Phase sum = phase_along(phase_along(first, fourth, 1), phase_along(second, third, 1), 2);
    return phase_along(from, sum, time / 6);
}
