// A body is a moving box. Every body has a kind, which is what the script declared; the body itself
// is what play has made of that. Positions are centres, y grows downward, and time is in ticks.
#pragma once

#include "base/memory.h"
#include "sim/box.h"
#include "sim/field.h"

// Counts up from 1 and is never used again, so a stale one finds nothing.
typedef int64_t BodyId;

typedef enum { STEP_SPEED_FIRST, STEP_POSITION_FIRST, STEP_EXACT } StepOrder;
typedef enum { SHAPE_BOX, SHAPE_CIRCLE } Shape;

typedef struct {
    double x, y, vx, vy;
    double ax, gravity, gravity_scale, max_fall;
    double left_wall, right_wall, ceiling, floor; // limits on the centre
    double scrolls;                               // how much of the pipes' movement it shares
    Vector was;                                   // where this tick's movement began
    Vector shown_from, shown_to;                  // the same, counting a script's own nudges
    uint8_t step, shape;
    bool frozen, on_floor, removed;
    bool player;     // passes pipes, and is who bots, ghosts and the camera mean
    bool hits_pipes; // a player always does

    double width, height, hit_scale, hit_width, hit_height;
    double bounce, friction, rest_speed;

    BodyId id;
    size_t kind;
    Tick born;
    int64_t passed; // the id of the last pipe behind it

    AssetId sprite;
    Color color;
    double angle, spin, scale, frame, z;
    bool visible, flip_x, flip_y;
} Body;

typedef struct {
    Name name;
    Body declared;
    bool single; // one of it exists from the start of a round, and goes by the kind's name
    BodyId id;   // of that one
    int64_t handle; // how a script holds the kind, or its one body
} BodyKind;

// In order of creation, so ids rise. Removed bodies stay, marked, until the tick ends.
typedef struct {
    ARRAY(Body) all;
    BodyId last_id;
    bool any_removed;
    ARRAY(BodyId) gone; // spawned and since dropped, until the script lets go of them
} Bodies;

enum { MAX_BODIES = 200000 };

extern const FieldTable BODY_FIELDS;
extern const Body BODY_DEFAULTS;

// Half the size of the hit box.
static inline Vector body_reach(const Body *body) {
    return (Vector){(body->hit_width > 0 ? body->hit_width : body->width) * body->hit_scale / 2,
                    (body->hit_height > 0 ? body->hit_height : body->height) * body->hit_scale / 2};
}

static inline Box body_box(const Body *body) {
    return box_around((Vector){body->x, body->y}, body_reach(body));
}

typedef struct World World;

// Any pointer to a body lasts only until the next one is added or the tick ends.
Body *bodies_add(World *world, size_t kind, const Body *fields);
Body *bodies_find(const World *world, BodyId id);
void bodies_remove(World *world, Body *body);
// Drops the removed ones.
void bodies_tidy(World *world);
// Leaves one body of each single kind, as declared.
void bodies_reset(World *world);

typedef struct Rules Rules;

// Brings the bodies from the `old` rules to the world's present ones.
void bodies_adopt(World *world, const Rules *old);
Hash bodies_hash(Hash hash, const World *world);
// One tick of movement, which queues a contact for each limit that stopped a body.
void bodies_move(World *world);
