// Where a moving shape first touches another. The mover is shrunk to a point and the other grown by
// as much, which for any mix of boxes and circles leaves a point and a box with round corners.
#pragma once

#include "sim/collide/box.h"

#include <math.h>

// Rounding can leave a body this deep in what it rests against, so that does not count as inside.
#define SKIN 1e-6

// A shape about its centre: a box, and a border of `radius` all round it.
typedef struct {
    Vector half;
    double radius;
} Hull;

typedef struct {
    Lanes low, high; // the corners of its core
    double radius;
} Obstacle;

typedef struct {
    double when; // as a share of the move
    Vector at, normal;
    double grip; // how far it is from the nearer end of the side that it met
} Impact;

// When a point is within an obstacle's bounds, as shares of its move.
typedef struct {
    Lanes enters; // across, and down
    Lanes edge;   // those that it comes in by
    double when;  // it is within both; 1 if never
} Crossing;

static inline Obstacle obstacle_for(Box box, double radius, Hull mover) {
    return (Obstacle){(Lanes){box.left, box.top} - lanes_of(mover.half),
                      (Lanes){box.right, box.bottom} + lanes_of(mover.half), radius + mover.radius};
}

static inline Box obstacle_bounds(const Obstacle *obstacle) {
    Lanes low = obstacle->low - obstacle->radius, high = obstacle->high + obstacle->radius;
    return (Box){low[0], low[1], high[0], high[1]};
}

static inline Lanes obstacle_nearest(const Obstacle *obstacle, Lanes point) {
    return lanes_clamp(point, obstacle->low, obstacle->high);
}

static inline bool obstacle_holds(const Obstacle *obstacle, Lanes point) {
    Lanes low = obstacle->low - obstacle->radius, high = obstacle->high + obstacle->radius;
    if (obstacle->radius <= SKIN)
        return lanes_both(lanes_lesser(point - low, high - point) > SKIN);
    Vector away = lanes_vector(point - obstacle_nearest(obstacle, point));
    return sqrt(vector_dot(away, away)) < obstacle->radius - SKIN;
}

static inline Crossing obstacle_cross(const Obstacle *obstacle, Lanes from, Lanes move) {
    const Lanes ever = {INFINITY, INFINITY};
    Lanes low = obstacle->low - obstacle->radius, high = obstacle->high + obstacle->radius;
    Lanes edge = lanes_choose(move > 0, low, high);
    Lanes far_edge = lanes_choose(move > 0, high - SKIN, low + SKIN);
    LaneMask between = lanes_lesser(from - (low + SKIN), high - SKIN - from) > 0, still = move == 0;
    Lanes enters = lanes_choose(still, -ever, (edge - from) / move);
    Lanes leaves =
        lanes_choose(still, lanes_choose(between, ever, -ever), (far_edge - from) / move);
    double when = greater(greater(enters[0], enters[1]), 0);
    return (Crossing){enters, lanes_choose(still, (Lanes){0, 0}, edge),
                      when < lesser(lesser(leaves[0], leaves[1]), 1) ? when : 1};
}

// Impacts that only rounding parts from the start of a move count as being at the start.
static inline double impact_moment(double when, Lanes move) {
    return when * (fabs(move[0]) + fabs(move[1])) < 1e-9 ? 0 : when;
}

// False if the point misses, only grazes, or starts inside.
bool obstacle_sweep(const Obstacle *obstacle, Lanes from, Lanes move, Impact *impact);

// Only the moment of that impact, or 1 if there is none. The point must start outside.
static inline double obstacle_entry(const Obstacle *obstacle, Lanes from, Lanes move) {
    if (obstacle->radius > SKIN) {
        Obstacle round = *obstacle; // a copy, so that a box can stay in registers
        Impact impact;
        return obstacle_sweep(&round, from, move, &impact) ? impact.when : 1;
    }
    double when = obstacle_cross(obstacle, from, move).when;
    return when < 1 ? impact_moment(when, move) : 1;
}

// Of two that come together the firmer wins: a floor, and not the end of its next tile.
static inline bool impact_precedes(const Impact *a, const Impact *b) {
    return a->when < b->when || (a->when == b->when && a->grip > b->grip);
}
