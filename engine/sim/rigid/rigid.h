// One body's proxy in Chipmunk. The Body holds the state: its proxy is built again whenever it no
// longer matches, and is given only values that Chipmunk accepts.
#pragma once

#include "sim/rigid/chipmunk.h"

// A tick is cut into at most this many steps, and nothing moves faster than they can follow.
enum { MAX_STEPS = 64 };

// What a proxy is built from.
typedef struct {
    Vector reach;
    double thickness, mass, bounce, friction;
    Hash polygon;
    uint8_t rigidity, shape;
    bool upright;
} Recipe;

typedef struct {
    BodyId id;
    Recipe recipe;
    cpBody *body;
    size_t shape_count;
    double stride; // how far it may move in one step, and still be sure to meet what is in its way
    double radius; // to its furthest point
    cpVect pull;   // its acceleration in this tick
    double max_fall;
    cpVect kick; // what the script did to its speed, until the first step of the tick takes it up
    double twist;
    double last_step; // its length, in ticks
    struct {
        cpVect speed; // as it came to the step's contacts
        double turn;
        double least;       // a slower rebound is only its weight
        bool resting;       // against something
    } bounce;               // kept only if it bounces: see bounce.h
    ARRAY(BodyId) touching; // in this tick
} Rigid;

Rigid *rigid_create(Arena *arena, cpSpace *space, const Body *body);
// `space` is NULL if that has been freed.
void rigid_destroy(Arena *arena, cpSpace *space, Rigid *rigid);
bool rigid_matches(const Rigid *rigid, const Body *body);
bool rigid_is_in_place(const Rigid *rigid, const Body *body);
// Takes up a position or angle that the script has written.
void rigid_follow(Rigid *rigid, cpSpace *space, const Body *body);

// For one that moves: before a tick's steps, between them, and after them.
void rigid_prepare(Rigid *rigid, const Body *body);
double rigid_steps_needed(const Rigid *rigid);
void rigid_publish(const Rigid *rigid, Body *body);
// Moves them all on by `time`, a share of a tick.
void rigid_step(cpSpace *space, double time);

static inline bool rigid_moves(const Rigid *rigid) {
    return rigid->recipe.rigidity == RIGID_MOVING;
}

static inline Rigid *rigid_of(const cpShape *shape) {
    return cpBodyGetUserData(cpShapeGetBody(shape));
}
