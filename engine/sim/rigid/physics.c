#include "sim/rigid/physics.h"

#include "base/maths.h"
#include "sim/rigid/bounce.h"

#include <stdlib.h>

enum { MAX_SHAPES = 20000, ITERATIONS = 20, LEAST_STEPS = 2, MOST_NOTED = 8 };
#define ALLOWED_OVERLAP 0.25
#define OVERLAP_LEFT_AFTER_A_TICK 0.25

typedef ARRAY(Rigid *) RigidList;

// A query's catch-up holds for the next query, unless bodies may have changed in between.
typedef struct {
    bool holds;
    Tick now;
    BodyId last_id;
    BodyId noted[MOST_NOTED]; // which the script has had in hand since
    size_t noted_count;
} CaughtUp;

typedef struct Physics {
    cpSpace *space;
    RigidList all, spare; // in the order of the bodies
    size_t shape_count;
    CaughtUp caught_up;
} Physics;

// Contacts.

static void note_touch(World *world, Rigid *rigid, BodyId other) {
    if (!rigid_moves(rigid))
        return;
    for (size_t i = 0; i < rigid->touching.count; i++)
        if (rigid->touching.items[i] == other)
            return;
    *ARENA_PUSH(world->arena, &rigid->touching) = other;
}

static cpBool on_touch(cpArbiter *arbiter, cpSpace *space, void *world) {
    (void)space;
    CP_ARBITER_GET_SHAPES(arbiter, a, b);
    guard_spend(ITERATIONS * 10 + rigid_of(a)->touching.count + rigid_of(b)->touching.count);
    note_touch(world, rigid_of(a), rigid_of(b)->id);
    note_touch(world, rigid_of(b), rigid_of(a)->id);
    return cpTrue;
}

// The space.

static Physics *create(World *world) {
    Physics *physics = ARENA_NEW(world->arena, Physics);
    physics->space = cpSpaceNew();
    cpSpaceSetIterations(physics->space, ITERATIONS);
    cpSpaceSetCollisionSlop(physics->space, ALLOWED_OVERLAP);
    cpSpaceSetCollisionBias(physics->space, OVERLAP_LEFT_AFTER_A_TICK);
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(physics->space);
    handler->preSolveFunc = on_touch;
    handler->postSolveFunc = bounce_after_solving;
    handler->userData = world;
    return physics;
}

void physics_reset(World *world) {
    Physics *physics = world->bodies.physics;
    if (!physics)
        return;
    chipmunk_serve(world);
    cpSpaceFree(physics->space);
    for (size_t i = 0; i < physics->all.count; i++)
        rigid_destroy(world->arena, NULL, physics->all.items[i]);
    ARENA_ARRAY_FREE(world->arena, &physics->all);
    ARENA_ARRAY_FREE(world->arena, &physics->spare);
    arena_free(world->arena, physics, sizeof *physics);
    world->bodies.physics = NULL;
}

static void drop(World *world, Physics *physics, Rigid *rigid) {
    guard_spend(physics->shape_count); // Chipmunk searches its lists for it
    physics->shape_count -= rigid->shape_count;
    rigid_destroy(world->arena, physics->space, rigid);
}

// `rigid` is the body's proxy so far, or NULL.
static Rigid *proxy_for(World *world, Physics *physics, const Body *body, Rigid *rigid) {
    if (rigid && rigid_matches(rigid, body)) {
        rigid_follow(rigid, physics->space, body);
        return rigid;
    }
    if (rigid)
        drop(world, physics, rigid);
    if (physics->shape_count + (body->polygon ? body->polygon->count : 1) > MAX_SHAPES)
        chipmunk_give_up("there can be 20000 rigid bodies and segments of strokes at once");
    rigid = rigid_create(world->arena, physics->space, body);
    guard_spend(300 * rigid->shape_count + physics->shape_count);
    physics->shape_count += rigid->shape_count;
    return rigid;
}

// Brings the proxies into line with whatever the script has done to the bodies.
static Physics *catch_up(World *world) {
    chipmunk_serve(world);
    if (!world->bodies.physics)
        world->bodies.physics = create(world);
    Physics *physics = world->bodies.physics;
    guard_spend(8 * world->bodies.all.count);
    RigidList old = physics->all, kept = physics->spare;
    size_t next = kept.count = 0;
    for (size_t i = 0; i < world->bodies.all.count; i++) {
        const Body *body = &world->bodies.all.items[i];
        if (body->rigid == RIGID_NO || body->removed)
            continue;
        while (next < old.count && old.items[next]->id < body->id)
            drop(world, physics, old.items[next++]);
        bool known = next < old.count && old.items[next]->id == body->id;
        Rigid *rigid = proxy_for(world, physics, body, known ? old.items[next++] : NULL);
        *ARENA_PUSH(world->arena, &kept) = rigid;
    }
    while (next < old.count)
        drop(world, physics, old.items[next++]);
    physics->all = kept;
    physics->spare = old;
    return physics;
}

// Chipmunk does not sweep, so a tick is cut into steps in which nothing exceeds its stride. A blow
// may speed a body up, so what is left of the tick is divided again after each step.
static void step_through_tick(Physics *physics) {
    for (double left = 1; left > 0;) {
        double needed = LEAST_STEPS;
        for (size_t i = 0; i < physics->all.count; i++)
            if (rigid_moves(physics->all.items[i]))
                needed = greater(needed, rigid_steps_needed(physics->all.items[i]));
        double time = left / ceil(left * lesser(needed, MAX_STEPS));
        guard_spend(30 * physics->shape_count);
        rigid_step(physics->space, time);
        left -= time;
    }
}

void physics_move(World *world) {
    Physics *physics = catch_up(world);
    Rigid **all = physics->all.items;
    for (size_t i = 0; i < physics->all.count; i++)
        if (rigid_moves(all[i]))
            rigid_prepare(all[i], bodies_find(world, all[i]->id));
    step_through_tick(physics);
    for (size_t i = 0; i < physics->all.count; i++) {
        const Rigid *rigid = all[i];
        if (rigid_moves(rigid))
            rigid_publish(rigid, bodies_find(world, rigid->id));
        for (size_t touch = 0; touch < rigid->touching.count; touch++)
            world_contact(world, CONTACT_BODY, rigid->id, rigid->touching.items[touch]);
    }
}

// Queries. Chipmunk's own search for a ray overlooks its radius, so both go by a box.

typedef struct {
    QueryShape query;
    QueryHit (*test)(const QueryShape *query, const cpShape *shape);
    QueryHit best;
} Search;

static QueryHit test_point(const QueryShape *query, const cpShape *shape) {
    cpPointQueryInfo found;
    if (cpShapePointQuery(shape, to_chipmunk(query->from), &found) > query->radius)
        return (QueryHit){0};
    return (QueryHit){rigid_of(shape)->id, found.distance, from_chipmunk(found.gradient)};
}

static QueryHit test_ray(const QueryShape *query, const cpShape *shape) {
    cpVect from = to_chipmunk(query->from), to = to_chipmunk(query->to);
    cpSegmentQueryInfo found;
    if (!cpShapeSegmentQuery(shape, from, to, query->radius, &found))
        return (QueryHit){0};
    return (QueryHit){rigid_of(shape)->id, found.alpha * cpvdist(from, to),
                      from_chipmunk(found.normal)};
}

static void consider(cpShape *shape, void *context) {
    Search *search = context;
    guard_spend(30);
    Rigidity sort = rigid_of(shape)->recipe.rigidity, among = search->query.among;
    if (among == RIGID_NO ? sort == RIGID_SENSOR : sort != among)
        return;
    QueryHit hit = search->test(&search->query, shape);
    if (hit.body && (!search->best.body || hit.distance < search->best.distance))
        search->best = hit;
}

void physics_note_body(Physics *physics, BodyId id) {
    CaughtUp *last = &physics->caught_up;
    for (size_t i = 0; last->holds && i < last->noted_count; i++)
        if (last->noted[i] == id)
            return;
    last->holds &= last->noted_count < MOST_NOTED;
    if (last->holds)
        last->noted[last->noted_count++] = id;
}

void physics_note_all(World *world) {
    if (world->bodies.physics)
        world->bodies.physics->caught_up.holds = false;
}

static int compare_ids(const void *id, const void *rigid) {
    BodyId wanted = *(const BodyId *)id, found = (*(Rigid *const *)rigid)->id;
    return (wanted > found) - (wanted < found);
}

static bool double_is_current(const World *world, const RigidList *all, BodyId id) {
    const Body *body = bodies_find(world, id);
    Rigid **rigid = all->count ? (Rigid **)bsearch(&id, (void *)all->items, all->count,
                                                   sizeof(Rigid *), compare_ids)
                               : NULL;
    if (!body || body->rigid == RIGID_NO)
        return !rigid;
    return rigid && rigid_matches(*rigid, body) && rigid_is_in_place(*rigid, body);
}

static cpSpace *space_to_query(World *world) {
    chipmunk_serve(world);
    Physics *physics = world->bodies.physics;
    const CaughtUp *last = physics ? &physics->caught_up : NULL;
    bool holds =
        last && last->holds && last->now == world->now && last->last_id == world->bodies.last_id;
    for (size_t i = 0; holds && i < last->noted_count; i++)
        holds = double_is_current(world, &physics->all, last->noted[i]);
    physics = holds ? physics : catch_up(world);
    physics->caught_up =
        (CaughtUp){.holds = true, .now = world->now, .last_id = world->bodies.last_id};
    return physics->space;
}

static QueryHit run(World *world, Search search) {
    cpBB around = cpBBMerge(cpBBNewForCircle(to_chipmunk(search.query.from), search.query.radius),
                            cpBBNewForCircle(to_chipmunk(search.query.to), search.query.radius));
    cpSpaceBBQuery(space_to_query(world), around, CP_SHAPE_FILTER_ALL, consider, &search);
    return search.best;
}

QueryHit physics_nearest(World *world, QueryShape query) {
    query.to = query.from;
    return run(world, (Search){.query = query, .test = test_point});
}

QueryHit physics_cast(World *world, QueryShape query) {
    return run(world, (Search){.query = query, .test = test_ray});
}
