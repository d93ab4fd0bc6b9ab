// How the bodies move in one tick. One that meets nothing never leaves this file.
#include "sim/motion.h"

#include "sim/physics.h"

#include <math.h>

static inline void accelerate(Body *body) {
    double pull = body->gravity * body->gravity_scale;
    body->vx += body->ax;
    body->vy = body->gravity_scale < 0 ? greater(body->vy + pull, -body->max_fall)
                                       : lesser(body->vy + pull, body->max_fall);
}

static inline Vector step_of(const Body *body, Vector before) {
    if (body->step == STEP_SPEED_FIRST)
        return (Vector){body->vx, body->vy};
    if (body->step == STEP_POSITION_FIRST)
        return before;
    return (Vector){(before.x + body->vx) / 2, (before.y + body->vy) / 2};
}

static inline bool clear_of_limits(const Body *body, Vector at) {
    return at.y < body->floor && at.y > body->ceiling && at.x < body->right_wall &&
           at.x > body->left_wall;
}

static inline bool moves_itself(const Body *body) {
    return !(body->frozen | body->removed | body->rigid);
}

static inline void move(World *world, Body *body, const Solids *solids, double scrolled) {
    Vector at = body->was = body_position(body);
    if (moves_itself(body)) {
        Vector before = {body->vx, body->vy};
        accelerate(body);
        Vector step = step_of(body, before);
        at = (Vector){at.x + step.x - body->scrolls * scrolled, at.y + step.y};
        if (!solids && clear_of_limits(body, at)) {
            body->on_floor = body->on_ceiling = body->on_left_wall = body->on_right_wall = false;
            body->x = at.x;
            body->y = at.y;
        } else {
            body_slide(world, body, solids, before, at);
            at = body_position(body);
        }
    } else if (body->rigid == RIGID_MOVING) {
        world->bodies.any_rigid = true;
    }
    body->shown_from = body->shown_to;
    body->shown_to = at;
}

static inline Extent extent_of_move(const Body *body, size_t layer, size_t index) {
    return broad_extent(box_along(body->was, body_position(body), body_reach(body)), layer, index);
}

static inline bool takes_part_in_hits(const Body *body, const BodyKind *kind) {
    return kind->layered && body->collides && !(body->removed | body->rigid);
}

static void move_alone(World *world, double scrolled) {
    for (size_t i = 0; i < world->bodies.all.count; i++)
        move(world, &world->bodies.all.items[i], NULL, scrolled);
}

// Gives the end of the extents of the bodies that take part in hits.
static Extent *move_in_the_open(World *world, double scrolled) {
    Body *all = world->bodies.all.items;
    const BodyKind *kinds = world->rules->kinds.items;
    size_t count = world->bodies.all.count;
    Extent *extent = broad_begin(&world->bodies.broad, world->arena, count);
    for (size_t i = 0; i < count; i++) {
        Body *body = &all[i];
        move(world, body, NULL, scrolled);
        if (takes_part_in_hits(body, &kinds[body->kind]))
            *extent++ = extent_of_move(body, kinds[body->kind].layer, i);
    }
    return extent;
}

static bool can_be_blocked(const Body *body) {
    return body->blocked && body->collides && moves_itself(body);
}

// Gives the furthest that one went.
static double move_solids(World *world, double scrolled, Extent **extent) {
    double furthest = 0;
    for (size_t i = 0; i < world->bodies.all.count; i++) {
        Body *body = &world->bodies.all.items[i];
        if (body_kind(world, body)->solid == SOLID_NOT)
            continue;
        move(world, body, NULL, scrolled);
        furthest = greater(furthest, fabs(body->x - body->was.x) + fabs(body->y - body->was.y));
        if (body->collides && !body->removed)
            *(*extent)++ = extent_of_move(body, SOLIDS, i);
    }
    return furthest;
}

// All that the body could reach in this tick, however it is turned aside.
static Box range_of(const Body *body, double scrolled, double carried) {
    double speed = fabs(body->vx) + fabs(body->vy) + fabs(body->ax) +
                   fabs(body->gravity * body->gravity_scale) - lesser(body->max_fall, 0);
    double far = speed * greater(greater(body->bounce, body->friction), 1) +
                 fabs(body->scrolls * scrolled) + 2 * carried + 1;
    Vector reach = body_reach(body);
    return box_around(body_position(body), (Vector){reach.x + far, reach.y + far});
}

// Leaves `blocking.pairs` as each mover and a solid body near it, in order of mover.
static void pair_with_solids(World *world, double scrolled) {
    Bodies *bodies = &world->bodies;
    Extent *extent = broad_begin(&bodies->blocking, world->arena, bodies->all.count);
    double carried = move_solids(world, scrolled, &extent);
    for (size_t i = 0; i < bodies->all.count; i++) {
        const Body *body = &bodies->all.items[i];
        if (body_kind(world, body)->solid == SOLID_NOT && can_be_blocked(body))
            *extent++ = broad_extent(range_of(body, scrolled, carried), MOVERS, i);
    }
    broad_sort(&bodies->blocking, world->arena, extent, 2);
    broad_search(&bodies->blocking, world->arena, MOVERS, SOLIDS, PAIRS_ALL);
    keys_sort(world->arena, &bodies->blocking.pairs, &bodies->blocking.spare,
              (uint32_t)bodies->all.count);
}

// Gives the same as move_in_the_open.
static Extent *move_among_solids(World *world, double scrolled) {
    Bodies *bodies = &world->bodies;
    const Keys *pairs = &bodies->blocking.pairs;
    bodies->blocking.pairs.count = 0;
    if (world->rules->layout.has_solid_kinds)
        pair_with_solids(world, scrolled);
    Extent *extent = broad_begin(&bodies->broad, world->arena, bodies->all.count);
    for (size_t i = 0, next = 0; i < bodies->all.count; i++) {
        Body *body = &bodies->all.items[i];
        Solids solids = {.world = world, .map = layout_map(world), .hull = body_hull(body)};
        for (; next < pairs->count && key_rank(pairs->items[next]) == i; next++)
            if (solids.near_count++ == 0)
                solids.near = &pairs->items[next];
        if (body_kind(world, body)->solid == SOLID_NOT)
            move(world, body, can_be_blocked(body) ? &solids : NULL, scrolled);
        if (takes_part_in_hits(body, body_kind(world, body)))
            *extent++ = extent_of_move(body, body_kind(world, body)->layer, i);
    }
    return extent;
}

void bodies_move(World *world) {
    const Layout *layout = &world->rules->layout;
    double scrolled = pipes_speed(world);
    world->bodies.hits.count = 0;
    world->bodies.any_rigid = false;
    if (layout->has_solid_kinds || layout->maps.count > 0)
        hits_find(world, move_among_solids(world, scrolled));
    else if (layout->layers.count > 0)
        hits_find(world, move_in_the_open(world, scrolled));
    else
        move_alone(world, scrolled);
    if (world->bodies.any_rigid)
        physics_move(world);
    if (layout->camera.follows)
        camera_follow(world);
}
