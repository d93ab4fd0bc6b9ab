#include "sim/rigid/rigid.h"

#include "base/maths.h"
#include "sim/rigid/bounce.h"
#include "sim/rigid/physics.h"
#include "sim/rigid/polygon.h"

#define LEAST_REACH 0.5
#define MOST_BOUNCE 2.0
#define MOST_FRICTION 100.0
// The share of a stroke's width that is rounding, which closes the joints between its quads.
#define ROUNDING 0.8

static Recipe recipe_for(const Body *body) {
    Vector reach = body_reach(body);
    bool held_still = body->frozen && body->rigid == RIGID_MOVING;
    return (Recipe){
        .reach = {clamp(reach.x, LEAST_REACH, PHYSICS_LIMIT),
                  clamp(reach.y, LEAST_REACH, PHYSICS_LIMIT)},
        .thickness = body->thickness,
        .mass = body->mass,
        .bounce = clamp(body->bounce, 0, MOST_BOUNCE),
        .friction = clamp(body->friction, 0, MOST_FRICTION),
        .polygon = body->polygon ? body->polygon->digest : 0,
        .rigidity = held_still ? RIGID_FIXED : body->rigid,
        .shape = body->shape,
        .upright = body->upright,
    };
}

bool rigid_matches(const Rigid *rigid, const Body *body) {
    Recipe now = recipe_for(body), was = rigid->recipe;
    return now.reach.x == was.reach.x && now.reach.y == was.reach.y &&
           now.thickness == was.thickness && now.mass == was.mass && now.bounce == was.bounce &&
           now.friction == was.friction && now.polygon == was.polygon &&
           now.rigidity == was.rigidity && now.shape == was.shape && now.upright == was.upright;
}

// Shapes. Each kind sets the stride and the radius, and gives the moment of a unit of mass.

static void add_shape(Rigid *rigid, cpShape *shape) {
    cpShapeSetElasticity(shape, rigid->recipe.bounce);
    cpShapeSetFriction(shape, rigid->recipe.friction);
    cpShapeSetSensor(shape, rigid->recipe.rigidity == RIGID_SENSOR);
    cpSpaceAddShape(cpBodyGetSpace(rigid->body), shape);
    rigid->shape_count++;
}

static void add_corners(Rigid *rigid, const cpVect *corners, int count, double rounding) {
    add_shape(rigid, cpPolyShapeNew(rigid->body, count, corners, cpTransformIdentity, rounding));
}

static double add_circle(Rigid *rigid, double radius) {
    add_shape(rigid, cpCircleShapeNew(rigid->body, radius, cpvzero));
    rigid->stride = radius / 2;
    rigid->radius = 0; // turning moves none of its edge
    return cpMomentForCircle(1, 0, radius, cpvzero);
}

static double add_polygon(Rigid *rigid, const Vector *points, size_t count) {
    cpVect corners[MAX_CORNERS] = {0};
    double nearest_edge = INFINITY;
    for (size_t i = 0; i < count; i++) {
        corners[i] = to_chipmunk(points[i]);
        cpVect edge = cpvnormalize(cpvsub(to_chipmunk(points[(i + 1) % count]), corners[i]));
        nearest_edge = lesser(nearest_edge, fabs(cpvcross(edge, corners[i])));
        rigid->radius = greater(rigid->radius, cpvlength(corners[i]));
    }
    add_corners(rigid, corners, (int)count, 0);
    rigid->stride = greater(nearest_edge, LEAST_REACH) / 2;
    return cpMomentForPoly(1, (int)count, corners, cpvzero, 0);
}

static double add_box(Rigid *rigid, Vector half) {
    Vector corners[] = {{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}};
    return add_polygon(rigid, corners, COUNT_OF(corners));
}

// Ends a stroke in a point, so that a tip drawn against a wall does not start out inside it. Gives
// where the quad should take over.
static cpVect add_tip(Rigid *rigid, cpVect tip, cpVect towards) {
    double width = rigid->recipe.thickness;
    cpVect inward = cpvnormalize(cpvsub(towards, tip)), side = cpvmult(cpvperp(inward), width / 2);
    cpVect base = cpvadd(tip, cpvmult(inward, lesser(width, cpvdist(tip, towards) / 3)));
    add_corners(rigid, (cpVect[]){tip, cpvadd(base, side), cpvsub(base, side)}, 3, 0);
    return base;
}

static void add_quad(Rigid *rigid, cpVect from, cpVect to) {
    double half = rigid->recipe.thickness / 2;
    cpVect side = cpvmult(cpvperp(cpvnormalize(cpvsub(to, from))), half * (1 - ROUNDING));
    cpVect corners[] = {cpvadd(from, side), cpvsub(from, side), cpvsub(to, side), cpvadd(to, side)};
    add_corners(rigid, corners, COUNT_OF(corners), half * ROUNDING);
}

// Chipmunk's tree of boxes would grow as a chain if the segments came in order, so they come far
// apart at first, and then fill the gaps.
static void add_segments(Rigid *rigid, const Vector *points, size_t count) {
    size_t gap = 1;
    while (2 * gap < count)
        gap *= 2;
    for (; gap > 0; gap /= 2) {
        for (size_t i = gap; i < count; i += 2 * gap) {
            cpVect from = to_chipmunk(points[i - 1]), to = to_chipmunk(points[i]);
            cpVect start = i == 1 ? add_tip(rigid, from, to) : from;
            add_quad(rigid, start, i == count - 1 ? add_tip(rigid, to, from) : to);
        }
    }
}

static double add_stroke(Rigid *rigid, const Vector *points, size_t count) {
    double half = rigid->recipe.thickness / 2, length = 0, moment = 0;
    if (count == 1)
        return add_circle(rigid, half);
    for (size_t i = 1; i < count; i++) {
        cpVect from = to_chipmunk(points[i - 1]), to = to_chipmunk(points[i]);
        length += cpvdist(from, to);
        moment += cpMomentForSegment(cpvdist(from, to), from, to, half);
        rigid->radius = greater(rigid->radius, greater(cpvlength(from), cpvlength(to)));
    }
    add_segments(rigid, points, count);
    rigid->stride = half / 2;
    return moment / length;
}

static double add_shapes(Rigid *rigid, const Polygon *polygon) {
    if (polygon && polygon->filled)
        return add_polygon(rigid, polygon->points, polygon->count);
    if (polygon)
        return add_stroke(rigid, polygon->points, polygon->count);
    if (rigid->recipe.shape == SHAPE_CIRCLE)
        return add_circle(rigid, rigid->recipe.reach.x);
    return add_box(rigid, rigid->recipe.reach);
}

// Movement. Chipmunk moves a body, finds its contacts, accelerates it and then solves the contacts.
// A script's change of speed is made as an acceleration, so that it is solved before it moves the
// body: otherwise a script could push a body through a wall a little at a time.

static double step_time(const cpBody *body) {
    return *(const double *)cpSpaceGetUserData(cpBodyGetSpace(body));
}

static void gain_speed(const Rigid *rigid, cpVect gain) {
    cpVect speed = cpBodyGetVelocity(rigid->body);
    Gravity share = {gain.y, rigid->max_fall, .upward = rigid->pull.y < 0};
    cpBodySetVelocity(rigid->body, cpv(speed.x + gain.x, step_speed(share, speed.y)));
}

static void accelerate(cpBody *body, cpVect gravity, cpFloat damping, cpFloat nominal_time) {
    (void)gravity, (void)damping, (void)nominal_time;
    double time = step_time(body);
    Rigid *rigid = cpBodyGetUserData(body);
    if (rigid->recipe.bounce > 0)
        bounce_before_solving(rigid, time);
    gain_speed(rigid, cpvadd(rigid->kick, cpvmult(rigid->pull, time)));
    cpBodySetAngularVelocity(body, cpBodyGetAngularVelocity(body) + rigid->twist);
    rigid->kick = cpvzero;
    rigid->twist = 0;
}

double rigid_steps_needed(const Rigid *rigid) {
    double turning = fabs(cpBodyGetAngularVelocity(rigid->body)) * rigid->radius;
    return (cpvlength(cpBodyGetVelocity(rigid->body)) + turning) / rigid->stride;
}

// A body's speed is that of the middle of its next step, so a step of another length needs another
// speed. The error would otherwise add up, in one that bounces on and on.
static void retime(Rigid *rigid, double time) {
    double shift = (time - rigid->last_step) / 2;
    if (rigid->recipe.bounce > 0 && !rigid->bounce.resting && rigid->last_step > 0)
        gain_speed(rigid, cpvmult(rigid->pull, shift));
    rigid->last_step = time;
}

static void advance(cpBody *body, cpFloat nominal_time) {
    (void)nominal_time;
    retime(cpBodyGetUserData(body), step_time(body));
    double excess = rigid_steps_needed(cpBodyGetUserData(body)) / MAX_STEPS;
    if (excess > 1) {
        cpBodySetVelocity(body, cpvmult(cpBodyGetVelocity(body), 1 / excess));
        cpBodySetAngularVelocity(body, cpBodyGetAngularVelocity(body) / excess);
    }
    cpBodyUpdatePosition(body, step_time(body));
}

// Chipmunk scales the last step's impulses by the change in its length, but can take back only the
// unscaled ones, so uneven steps would throw bodies apart. It is told that each step lasts a tick.
void rigid_step(cpSpace *space, double time) {
    cpSpaceSetUserData(space, &time);
    cpSpaceStep(space, 1);
    cpSpaceSetUserData(space, NULL);
}

static cpVect position_of(const Body *body) {
    return cpv(clamp(body->x, -PHYSICS_LIMIT, PHYSICS_LIMIT),
               clamp(body->y, -PHYSICS_LIMIT, PHYSICS_LIMIT));
}

bool rigid_is_in_place(const Rigid *rigid, const Body *body) {
    return cpveql(position_of(body), cpBodyGetPosition(rigid->body)) &&
           body->angle == cpBodyGetAngle(rigid->body);
}

void rigid_follow(Rigid *rigid, cpSpace *space, const Body *body) {
    if (rigid_is_in_place(rigid, body))
        return;
    cpBodySetAngle(rigid->body, body->angle);
    cpBodySetPosition(rigid->body, position_of(body));
    cpSpaceReindexShapesForBody(space, rigid->body);
}

void rigid_prepare(Rigid *rigid, const Body *body) {
    double fall = clamp(body_gravity(body).pull, -WORLD_LIMIT, WORLD_LIMIT);
    rigid->pull = cpv(body->ax, fall);
    rigid->max_fall = body->max_fall;
    rigid->kick = cpvsub(cpv(body->vx, body->vy), cpBodyGetVelocity(rigid->body));
    rigid->twist = body->turn - cpBodyGetAngularVelocity(rigid->body);
    rigid->touching.count = 0;
}

void rigid_publish(const Rigid *rigid, Body *body) {
    cpVect position = cpBodyGetPosition(rigid->body), speed = cpBodyGetVelocity(rigid->body);
    body->x = position.x;
    body->y = position.y;
    body->vx = clamp(speed.x, -WORLD_LIMIT, WORLD_LIMIT);
    body->vy = clamp(speed.y, -WORLD_LIMIT, WORLD_LIMIT);
    body->angle = cpBodyGetAngle(rigid->body);
    body->turn = clamp(cpBodyGetAngularVelocity(rigid->body), -WORLD_LIMIT, WORLD_LIMIT);
    body->shown_to = from_chipmunk(position);
}

// Life.

Rigid *rigid_create(Arena *arena, cpSpace *space, const Body *body) {
    Rigid *rigid = ARENA_NEW(arena, Rigid);
    *rigid = (Rigid){.id = body->id, .recipe = recipe_for(body)};
    rigid->body = rigid_moves(rigid) ? cpBodyNew(body->mass, INFINITY) : cpBodyNewStatic();
    cpBodySetUserData(rigid->body, rigid);
    cpBodySetAngle(rigid->body, body->angle);
    cpBodySetPosition(rigid->body, position_of(body));
    cpSpaceAddBody(space, rigid->body);
    double moment = add_shapes(rigid, body->polygon);
    if (!rigid_moves(rigid))
        return rigid;
    if (!body->upright)
        cpBodySetMoment(rigid->body, body->mass * moment);
    cpBodySetVelocity(rigid->body, cpv(body->vx, body->vy));
    cpBodySetAngularVelocity(rigid->body, body->turn);
    cpBodySetVelocityUpdateFunc(rigid->body, accelerate);
    cpBodySetPositionUpdateFunc(rigid->body, advance);
    return rigid;
}

static void destroy_shape(cpBody *body, cpShape *shape, void *space) {
    (void)body;
    if (space)
        cpSpaceRemoveShape(space, shape);
    cpShapeFree(shape);
}

void rigid_destroy(Arena *arena, cpSpace *space, Rigid *rigid) {
    cpBodyEachShape(rigid->body, destroy_shape, space);
    if (space)
        cpSpaceRemoveBody(space, rigid->body);
    cpBodyFree(rigid->body);
    ARENA_ARRAY_FREE(arena, &rigid->touching);
    arena_free(arena, rigid, sizeof *rigid);
}
