// Rigid bodies: those whose `rigid` field is set turn, push each other and never pass through one
// another, at any speed. Chipmunk does the work, on proxies of the bodies that it keeps in the
// arena, so they rewind with the world and stay through a reload.
#pragma once

#include "sim/rigid/polygon.h"

// Positions and sizes are held within this, where a fraction of a pixel is still precise.
#define PHYSICS_LIMIT 1e7

// One tick. It queues a contact for each body that a moving one touched.
void physics_move(World *world);
// Leaves nothing that could make one round differ from the next.
void physics_reset(World *world);

// A query looks again only at the bodies that may have changed since the last. Whatever changes
// one, other than by adding it, must say so with one of these.
void physics_note_body(struct Physics *physics, BodyId id);
void physics_note_all(World *world);

// Queries see every rigid body but the sensors, or only those that are `among` one sort.
typedef struct {
    Vector from, to;
    double radius;
    Rigidity among; // RIGID_NO for both the fixed and the moving
} QueryShape;

typedef struct {
    BodyId body;     // 0 if there was none
    double distance; // to its edge, and negative inside it; or along a ray
    Vector normal;   // the way out of it
} QueryHit;

// The body nearest to `from`, within the radius.
QueryHit physics_nearest(World *world, QueryShape query);
// The first body that a disc meets on its way.
QueryHit physics_cast(World *world, QueryShape query);
