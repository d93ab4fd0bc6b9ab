// How the bodies move in one tick. One that meets nothing never leaves this file.
#include "sim/body/motion.h"

#include "sim/body/force.h"

#include <math.h>

enum { PREFETCH_AHEAD = 12 };

static inline bool clear_of_limits(const Body *body) {
    Lanes at = {body->x, body->y};
    return lanes_both(lanes_lesser(at - body_low_limits(body), body_high_limits(body) - at) > 0);
}

// Takes the body to where it would be if nothing were in its way.
static inline void set_off(Body *body, double scrolled) {
    Lanes before = {body->vx, body->vy};
    Lanes after = {body->vx + body->ax, step_speed(body_gravity(body), body->vy)};
    Lanes at = (Lanes){body->x, body->y} + step_distances(before, after, body->step);
    at[0] -= body->scrolls * scrolled;
    body->x = at[0];
    body->y = at[1];
    body->vx = after[0];
    body->vy = after[1];
}

// Kept out of line, as is the next, so that the loops over the bodies stay in registers.
__attribute__((noinline)) static void slide(World *world, Body *body, const Solids *solids,
                                            Lanes before) {
    body_slide(world, body, solids, lanes_vector(before), body_position(body));
}

// Stops a body that has set off, with the speed `before`, at whatever is in its way.
static inline void arrive(World *world, Body *body, const Solids *solids, Lanes before) {
    if (LIKELY(!solids && clear_of_limits(body)))
        body->on_floor = body->on_ceiling = body->on_left_wall = body->on_right_wall = false;
    else
        slide(world, body, solids, before);
}

__attribute__((noinline)) static void move_unusual(World *world, Body *body, const Solids *solids,
                                                   double scrolled) {
    world->bodies.any_rigid |= body->rigid == RIGID_MOVING;
    if (body->rigid || body->removed)
        body->fat_box = 0;
    if (!body_moves_itself(body))
        return;
    Lanes before = {body->vx, body->vy};
    if (!forces_advance(world->rules, body))
        world_fail(world, "a body's forces change too fast to be followed; give it more mass, a "
                          "weaker spring or less drag, or raise tick_rate");
    body->x -= body->scrolls * scrolled;
    arrive(world, body, solids, before);
}

// It is most of a tick in a crowd, and has too many callers for the compiler to inline by itself.
__attribute__((always_inline)) static inline void move(World *world, Body *body,
                                                       const Solids *solids, double scrolled) {
    body->was = body_position(body);
    body->shown_from = body->shown_to;
    if (LIKELY(!body->unusual)) {
        Lanes before = {body->vx, body->vy};
        set_off(body, scrolled);
        arrive(world, body, solids, before);
    } else {
        move_unusual(world, body, solids, scrolled);
    }
    body->shown_to = body_position(body);
}

// Where the bodies' moves are noted for hits, while each is still in the cache.
typedef struct {
    FatBoxView fat_boxes;
    Extent *extent; // the next, if the broad phase is to search instead
} Notes;

// One that has a fat box is of a layered kind, and neither rigid nor removed.
static inline bool stays_in_fat_box(const Notes *notes, const Body *body, size_t index) {
    return LIKELY(body->fat_box) && LIKELY(body->collides) &&
           fat_box_keep(notes->fat_boxes, body->fat_box, body_bounds(body), index);
}

static inline void note_move(World *world, Notes *notes, const Body *body, size_t index) {
    FatBoxes *fat_boxes = &world->bodies.fat_boxes;
    if (LIKELY(notes->fat_boxes.all)) {
        if (!LIKELY(stays_in_fat_box(notes, body, index)) && body_takes_part_in_hits(world, body))
            fat_boxes->strays.items[fat_boxes->strays.count++] = (uint32_t)index;
    } else if (notes->extent && body_takes_part_in_hits(world, body)) {
        *notes->extent++ = broad_extent(body_zone(body), body_kind(world, body)->layer, index);
    }
}

static void move_alone(World *world, double scrolled) {
    for (size_t i = 0; i < world->bodies.all.count; i++)
        move(world, &world->bodies.all.items[i], NULL, scrolled);
}

// Asks for the fields that every tick reads, since a large crowd does not fit the nearer caches.
static inline void prefetch(const Body *body) {
    for (size_t offset = 0; offset < offsetof(Body, player); offset += CACHE_LINE)
        __builtin_prefetch((const char *)body + offset);
}

__attribute__((always_inline)) static inline Notes move_and_note(World *world, double scrolled,
                                                                 Notes notes) {
    Body *all = world->bodies.all.items;
    for (size_t i = 0, count = world->bodies.all.count; i < count; i++) {
        if (LIKELY(i + PREFETCH_AHEAD < count))
            prefetch(&all[i + PREFETCH_AHEAD]);
        move(world, &all[i], NULL, scrolled);
        note_move(world, &notes, &all[i], i);
    }
    return notes;
}

// The compiler makes a loop for each way of taking notes.
static Notes move_in_the_open(World *world, double scrolled, Notes notes) {
    if (notes.fat_boxes.all)
        return move_and_note(world, scrolled, (Notes){.fat_boxes = notes.fat_boxes});
    return move_and_note(world, scrolled, (Notes){.extent = notes.extent});
}

static bool can_be_blocked(const Body *body) {
    return body->blocked && body->collides && body_moves_itself(body);
}

// What the script has nudged it by since the last tick is part of its move, and so of its riders'.
static void move_solid(World *world, Body *body, double scrolled) {
    move(world, body, NULL, scrolled);
    if (body->in_place && !body_jumped(body))
        body->was = body->shown_from;
    body->in_place = true;
}

// Gives the furthest that one went.
static double move_solids(World *world, double scrolled, Extent **extent) {
    double furthest = 0;
    for (size_t i = 0; i < world->bodies.all.count; i++) {
        Body *body = &world->bodies.all.items[i];
        if (body_kind(world, body)->solid == SOLID_NOT)
            continue;
        move_solid(world, body, scrolled);
        furthest = greater(furthest, fabs(body->x - body->was.x) + fabs(body->y - body->was.y));
        if (body->collides && !body->removed)
            *(*extent)++ = broad_extent(body_zone(body), SOLIDS, i);
    }
    return furthest;
}

static double reach_under_forces(const World *world, const Body *body) {
    Body moved = *body;
    forces_advance(world->rules, &moved);
    return fabs(moved.vx) + fabs(moved.vy) + fabs(moved.x - body->x) + fabs(moved.y - body->y);
}

// All that the body could reach in this tick, however it is turned aside.
static Box range_of(const World *world, const Body *body, double scrolled, double carried) {
    double speed = fabs(body->vx) + fabs(body->vy) + fabs(body->ax) +
                   fabs(body_gravity(body).pull) - lesser(body->max_fall, 0);
    if (body->forced)
        speed += reach_under_forces(world, body);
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
            *extent++ = broad_extent(zone_of(range_of(world, body, scrolled, carried)), MOVERS, i);
    }
    broad_sort(&bodies->blocking, world->arena, extent, 2);
    broad_search(&bodies->blocking, world->arena, MOVERS, SOLIDS, SIZE_MAX);
    radix_sort(world->arena, &bodies->blocking.pairs, &bodies->blocking.spare,
               (uint32_t)bodies->all.count);
}

static Notes move_among_solids(World *world, double scrolled, Notes notes) {
    Bodies *bodies = &world->bodies;
    const Keys *pairs = &bodies->blocking.pairs;
    bodies->blocking.pairs.count = 0;
    if (world->rules->layout.has_solid_kinds)
        pair_with_solids(world, scrolled);
    for (size_t i = 0, next = 0; i < bodies->all.count; i++) {
        Body *body = &bodies->all.items[i];
        Solids solids = {.world = world, .map = layout_map(world), .hull = body_hull(body)};
        for (; next < pairs->count && key_rank(pairs->items[next]) == i; next++)
            if (solids.near_count++ == 0)
                solids.near = &pairs->items[next];
        if (body_kind(world, body)->solid == SOLID_NOT)
            move(world, body, can_be_blocked(body) ? &solids : NULL, scrolled);
        note_move(world, &notes, body, i);
    }
    return notes;
}

static Extent *begin_extents(World *world) {
    return broad_begin(&world->bodies.broad, world->arena, world->bodies.all.count);
}

static Notes begin_notes(World *world) {
    if (world->now < world->bodies.fat_boxes.retry)
        return (Notes){.extent = begin_extents(world)};
    return (Notes){.fat_boxes = fat_boxes_expect(world)};
}

static void find_hits(World *world, Notes notes) {
    Bodies *bodies = &world->bodies;
    if (!notes.extent && !fat_boxes_find_pairs(world, &bodies->pairs)) {
        notes = (Notes){.extent = begin_extents(world)};
        for (size_t i = 0; i < bodies->all.count; i++)
            note_move(world, &notes, &bodies->all.items[i], i);
    }
    if (notes.extent)
        hits_search(world, notes.extent, MAX_PAIRS, &bodies->pairs);
    hits_settle(world);
}

// Trying every pair is quicker than any search.
static void move_a_few(World *world, double scrolled) {
    Bodies *bodies = &world->bodies;
    const Body *all = bodies->all.items;
    Zone zones[FEW_BODIES];
    uint32_t indexes[FEW_BODIES], count = 0;
    move_alone(world, scrolled);
    fat_boxes_drop(&bodies->fat_boxes);
    bodies->pairs.count = 0;
    for (uint32_t i = 0; i < bodies->all.count; i++) {
        if (!body_takes_part_in_hits(world, &all[i]))
            continue;
        zones[count] = body_zone(&all[i]);
        for (uint32_t other = 0; other < count; other++)
            if (zones_overlap(&zones[other], &zones[count]))
                *ARENA_PUSH(world->arena, &bodies->pairs) = key_of(indexes[other], i);
        indexes[count++] = i;
    }
    if (bodies->pairs.count > 0)
        hits_settle(world);
}

void bodies_move(World *world) {
    const Layout *layout = &world->rules->layout;
    double scrolled = pipes_speed(world);
    world->bodies.hits.count = 0;
    world->bodies.any_rigid = false;
    if (layout->has_solid_kinds || layout->maps.count > 0)
        find_hits(world, move_among_solids(world, scrolled, begin_notes(world)));
    else if (layout->layers.count > 0 && world->bodies.all.count <= FEW_BODIES)
        move_a_few(world, scrolled);
    else if (layout->layers.count > 0)
        find_hits(world, move_in_the_open(world, scrolled, begin_notes(world)));
    else
        move_alone(world, scrolled);
}
