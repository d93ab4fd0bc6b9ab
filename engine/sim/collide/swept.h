// Where a moving shape first touches another. The mover is shrunk to a point and the other grown by
// as much, which for any mix of boxes and circles leaves a point and a box with round corners.
#pragma once

#include "sim/collide/box.h"

// Rounding can leave a body this deep in what it rests against, so that does not count as inside.
#define SKIN 1e-6

// A shape about its centre: a box, and a border of `radius` all round it.
typedef struct {
    Vector half;
    double radius;
} Hull;

typedef struct {
    Box core;
    double radius;
} Obstacle;

typedef struct {
    double when; // as a share of the move
    Vector at, normal;
    double grip; // how far it is from the nearer end of the side that it met
} Impact;

static inline Obstacle obstacle_for(Box box, double radius, Hull mover) {
    return (Obstacle){{box.left - mover.half.x, box.top - mover.half.y, box.right + mover.half.x,
                       box.bottom + mover.half.y},
                      radius + mover.radius};
}

static inline Box obstacle_bounds(const Obstacle *obstacle) {
    Box core = obstacle->core;
    double radius = obstacle->radius;
    return (Box){core.left - radius, core.top - radius, core.right + radius, core.bottom + radius};
}

bool obstacle_holds(const Obstacle *obstacle, Vector point);
// False if the point misses, only grazes, or starts inside.
bool obstacle_sweep(const Obstacle *obstacle, Vector from, Vector move, Impact *impact);

// Of two that come together the firmer wins: a floor, and not the end of its next tile.
static inline bool impact_precedes(const Impact *a, const Impact *b) {
    return a->when < b->when || (a->when == b->when && a->grip > b->grip);
}
