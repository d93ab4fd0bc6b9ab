// A body is a moving box or circle. It has a kind, which is what the script declared; the body
// itself is what play has made of that. Positions are centres, y grows down, and time is in ticks.
#pragma once

#include "sim/body/step.h"
#include "sim/collide/fat_boxes.h"
#include "sim/collide/swept.h"
#include "sim/map/layout.h"
#include "sim/sprite.h"

#include <math.h>

// Counts up from 1 and is never used again, so a stale one finds nothing.
typedef int64_t BodyId;

typedef enum { SHAPE_BOX, SHAPE_CIRCLE } Shape;
typedef enum { RIGID_NO, RIGID_MOVING, RIGID_FIXED, RIGID_SENSOR } Rigidity;

// The shape of a body that is neither a box nor a circle: see sim/rigid/polygon.h.
typedef struct {
    Hash digest; // differs if anything below does
    bool filled; // a polygon, and not a stroke
    size_t count;
    Vector points[]; // from the body's centre of mass, before it is turned
} Polygon;

// What every tick reads comes first, so that a crowd takes less of the cache, and each x
// has its y beside it.
typedef struct Body {
    _Alignas(max_align_t) double x;
    double y, vx, vy;
    Vector was;                  // where this tick's movement began
    Vector shown_from, shown_to; // the same, counting a script's own nudges
    double ax, gravity, gravity_scale, max_fall;
    double left_wall, ceiling, right_wall, floor; // limits on the centre
    double width, height, hit_width, hit_height, hit_scale;
    double scrolls; // how much of the pipes' movement it shares
    bool on_floor, on_ceiling, on_left_wall, on_right_wall;
    union {
        struct {
            uint8_t rigid;
            bool removed, frozen;
            bool forced; // its kind has forces
        };
        uint32_t unusual; // any of those four, in one test
    };
    uint32_t fat_box;
    uint8_t step, shape;
    bool collides; // with bodies and solids
    bool blocked;  // by solids
    size_t kind;

    bool player;     // passes pipes, and is who bots and ghosts mean
    bool hits_pipes; // a player always does
    bool from_map;   // a marker put it in place
    bool in_place;   // a solid that has been through a tick, so a new position is a move
    bool upright;
    BodyId id;
    Tick born;
    int64_t passed; // the id of the last pipe behind it
    BodyId ground;  // the solid body that carries it, while it is on the floor
    double bounce, friction, rest_speed;
    double lost;                  // energy, to drag and in exact rebounds
    double mass, turn, thickness; // a rigid body's: see sim/rigid/physics.h
    Polygon *polygon;             // its polygon or stroke, or NULL

    const MapObject *object; // of the map in play, if that put it in place

    AssetId sprite;
    Color color;
    double angle, spin, scale, frame, z;
    double scale_x, scale_y, opacity;
    AnimationId animation;
    Tick animation_since;
    bool visible, flip_x, flip_y, additive;
} Body;

typedef struct Force Force; // see sim/body/force.h

typedef struct {
    Name name;
    Body declared;
    bool single;    // one of it exists from the start of a round, and goes by the kind's name
    BodyId id;      // of that one
    int64_t handle; // how a script holds the kind, or its one body
    bool has_size;  // so an object in a map does not give it one
    Solidity solid;
    bool layered; // it hits something, or something hits it
    size_t layer; // if so
    LayerSet hits;
    ARRAY(Force) forces;
} BodyKind;

// Two bodies that met in the last tick, at least one of which hits the other.
typedef struct {
    BodyId ids[2];
    uint32_t kinds[2];
    double when; // as a share of the tick
} Hit;

// In order of creation, so ids rise. Removed bodies stay, marked, until the tick ends.
typedef struct {
    ARRAY(Body) all;
    BodyId last_id;
    bool any_removed;
    bool any_rigid;     // moves in this tick
    ARRAY(BodyId) gone; // spawned and since dropped, until the script lets go of them
    ARRAY(Hit) hits;
    Keys sides; // of the hits, for bodies_touching; out of date unless there are two for each
    Keys pairs; // that may have hit
    FatBoxes fat_boxes;      // which find them
    Broad broad;             // of the fat boxes, or of the bodies when fat boxes do not pay
    Broad blocking;          // solid bodies, and those that they can stop
    struct Physics *physics; // NULL until a body is rigid
} Bodies;

enum { MAX_BODIES = 200000 };
#define LONGEST_NUDGE 48.0

extern const FieldTable BODY_FIELDS;
extern const Body BODY_DEFAULTS;

// Half the size of the hit box.
static inline Lanes body_half(const Body *body) {
    Lanes size = {body->width, body->height}, hit_size = {body->hit_width, body->hit_height};
    return (hit_size + (Lanes)((LaneMask)size & (hit_size == 0))) * (body->hit_scale / 2);
}

static inline Vector body_reach(const Body *body) {
    return lanes_vector(body_half(body));
}

static inline Vector body_position(const Body *body) {
    return (Vector){body->x, body->y};
}

// Whether the script put it somewhere else before this tick's move, rather than nudging it.
static inline bool body_jumped(const Body *body) {
    return fabs(body->was.x - body->shown_from.x) > LONGEST_NUDGE ||
           fabs(body->was.y - body->shown_from.y) > LONGEST_NUDGE;
}

static inline Gravity body_gravity(const Body *body) {
    return (Gravity){body->gravity * body->gravity_scale, body->max_fall, body->gravity_scale < 0,
                     body->step};
}

static inline Box body_box(const Body *body) {
    return box_around(body_position(body), body_reach(body));
}

// A circle that is not as wide as it is high is a capsule.
static inline Hull body_hull(const Body *body) {
    Vector reach = body_reach(body);
    double radius = body->shape == SHAPE_CIRCLE ? lesser(reach.x, reach.y) : 0;
    return (Hull){{reach.x - radius, reach.y - radius}, radius};
}

// Any pointer to a body lasts only until the next one is added or the tick ends.
Body *bodies_add(World *world, size_t kind, const Body *fields);
Body *bodies_find(const World *world, BodyId id);
void bodies_remove(World *world, Body *body);
// Gives a body a blank polygon of that many points in place of its own, or none for 0.
Polygon *body_replace_polygon(World *world, Body *body, size_t count);
// Drops the removed ones.
void bodies_tidy(World *world);
// Leaves one body of each single kind, as declared.
void bodies_reset(World *world);

// Brings the bodies from the `old` rules to the world's present ones. Tidy them afterwards.
void bodies_adopt(World *world, const Rules *old);
Hash bodies_hash(Hash hash, const World *world);
// One tick of movement for all but the rigid ones. It queues a contact for whatever a body was
// stopped by or hit.
void bodies_move(World *world);
// How many of the last tick's hits were between `body` and a body of `kind`. A declaration stands
// for all the bodies of its kind.
size_t bodies_touching(World *world, const Body *body, size_t kind);
// Whether either lists the layer of the other.
bool kinds_can_hit(const Rules *rules, size_t first, size_t second);
