// The parts of bodies_move. Solid bodies move first, and nothing stops them but their limits; then
// the others slide along whatever is in their way; and last come the hits between bodies.
#pragma once

#include "sim/world.h"

enum { MOVERS, SOLIDS }; // the layers of Bodies.blocking

enum { FEW_BODIES = 12 }; // so few need no broad phase

// What can stop one body in this tick.
typedef struct {
    const World *world;
    const Map *map;       // may be NULL
    const uint64_t *near; // keys whose items are solid bodies
    size_t near_count;
    Hull hull;
} Solids;

typedef struct {
    Impact impact;
    BodyId solid; // 0 for a tile or a limit
} Stop;

static inline const BodyKind *body_kind(const World *world, const Body *body) {
    return &world->rules->kinds.items[body->kind];
}

static inline bool body_moves_itself(const Body *body) {
    return !body->frozen && !body->removed && !body->rigid;
}

static inline bool body_takes_part_in_hits(const World *world, const Body *body) {
    return body->collides && !body->removed && !body->rigid && body_kind(world, body)->layered;
}

static inline Lanes body_low_limits(const Body *body) {
    return (Lanes){body->left_wall, body->ceiling};
}

static inline Lanes body_high_limits(const Body *body) {
    return (Lanes){body->right_wall, body->floor};
}

// Of the move that it has just made.
static inline Zone body_zone(const Body *body) {
    return zone_along(lanes_of(body->was), (Lanes){body->x, body->y}, body_half(body));
}

static inline Bounds body_bounds(const Body *body) {
    return bounds_along(lanes_of(body->was), (Lanes){body->x, body->y}, body_half(body));
}

static inline bool layers_meet(const Layout *layout, size_t first, size_t second) {
    const CollisionLayer *layers = layout->layers.items;
    return (layers[first].hits >> second | layers[second].hits >> first) & 1U;
}

// From solids.c.

// A solid body, as it is to a mover with that hull.
Obstacle solid_obstacle(const Body *solid, Vector centre, Hull mover);
// Replaces `stop` if a solid comes sooner.
void solids_sweep(const Solids *solids, Vector from, Vector move, Stop *stop);
// The nearest place, straight up, down or to a side, that is not inside a solid.
Vector solids_way_out(const Solids *solids, const Body *body, Vector from);

// From slide.c.

// Sets `on_floor` for a body that has been put in place and has not yet moved.
void body_find_floor(const World *world, Body *body);
// Takes a body, whose speed has just changed from `before`, as near to `to` as it can
// get. `solids` is NULL if only its limits can stop it.
void body_slide(World *world, Body *body, const Solids *solids, Vector before, Vector to);

// From hits.c.

enum { MAX_PAIRS = 1000000 }; // in one tick

// Sorts the extents written in `bodies.broad` up to `end`, and pairs those of layers that meet.
// It stops soon after it has more than `most`.
void hits_search(World *world, const Extent *end, size_t most, Keys *pairs);
// Queues the hits among `bodies.pairs`. More than MAX_PAIRS are an error.
void hits_settle(World *world);
