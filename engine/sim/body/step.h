// One tick of a fall. Bodies, rigid bodies, coasting and the bots' looking ahead all take this
// step, so they agree to the last digit.
#pragma once

#include "base/maths.h"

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
    return gravity.upward ? greater(vy + gravity.pull, -gravity.max_fall)
                          : lesser(vy + gravity.pull, gravity.max_fall);
}

// How far a body goes in a tick in which its speed changes from `before` to `after`.
static inline double step_distance(double before, double after, StepOrder order) {
    return order == STEP_SPEED_FIRST      ? after
           : order == STEP_POSITION_FIRST ? before
                                          : (before + after) / 2;
}

static inline Motion step_fall(Gravity gravity, Motion motion) {
    double vy = step_speed(gravity, motion.vy);
    return (Motion){motion.y + step_distance(motion.vy, vy, gravity.order), vy};
}
