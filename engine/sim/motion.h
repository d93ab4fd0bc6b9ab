// The parts of bodies_move. Solid bodies move first, and nothing stops them but their limits; then
// the others slide along whatever is in their way; and last come the hits between bodies.
#pragma once

#include "sim/world.h"

enum { MOVERS, SOLIDS }; // the layers of Bodies.blocking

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

// From hits.c. Queues the hits between the bodies whose extents have been written, up to `end`.
void hits_find(World *world, const Extent *end);
