#include "sim/collide/fat_boxes.h"

#include "sim/body/motion.h"

enum { SHORTEST_LEAD = 4, LONGEST_LEAD = 32, TICKS_BEFORE_RETRY = 120 };
// In comparisons of two zones: putting up one fence with all the others, and one by itself.
enum { COST_TOGETHER = 16, COST_ALONE = 100 };
// Of neighbours for each body. With more, a search in every tick is as quick.
enum { MOST_NEIGHBOURS = 6 };

// Room for a body to be steered, in pixels.
#define LEEWAY 1.0
// A script that moves a body further than this is not expected to do so again.
#define STEADY_NUDGE 8.0

static Lanes lanes_within(Lanes lanes, Lanes low, Lanes high) {
    return lanes_lesser(lanes_greater(lanes, low), high);
}

// Takes in this tick's move, and where `lead` more like it would end.
static Zone fence_for(const Body *body, double lead, double scrolled) {
    const Lanes steady = {STEADY_NUDGE, STEADY_NUDGE};
    Lanes was = lanes_of(body->was), at = {body->x, body->y}, end = at;
    Lanes nudge = was - lanes_of(body->shown_from);
    end += lanes_choose((nudge <= steady) & (nudge >= -steady), nudge * lead, (Lanes){0, 0});
    if (body_moves_itself(body)) {
        double pull = body->on_floor ? 0 : body->gravity * body->gravity_scale;
        end += ((Lanes){body->vx - body->scrolls * scrolled, body->vy} +
                (Lanes){body->ax, pull} * (lead / 2)) *
               lead;
        end = lanes_within(end, body_low_limits(body), body_high_limits(body));
    }
    return zone_along(lanes_lesser(lanes_lesser(was, at), end),
                      lanes_greater(lanes_greater(was, at), end), body_half(body) + LEEWAY);
}

// There must be room for it.
static inline Extent put_up(World *world, uint32_t index) {
    Fences *fences = &world->bodies.fences;
    Body *body = &world->bodies.all.items[index];
    Zone zone =
        fence_for(body, (double)(fences->built + fences->lead - world->now), pipes_speed(world));
    uint32_t fence = body->fence = (uint32_t)fences->all.count++;
    fences->all.items[fence] = zone;
    fences->tenants.items[fence] = (Tenant){body_zone(body), index, (uint32_t)world->now};
    return broad_extent(zone, body_kind(world, body)->layer, fence);
}

// For every body, and for as many strays as the budget allows.
static void make_room(World *world) {
    Fences *fences = &world->bodies.fences;
    size_t count = 1 + world->bodies.all.count, most = count + count * COST_TOGETHER / COST_ALONE;
    ARENA_RESERVE(world->arena, &fences->all, most);
    ARENA_RESERVE(world->arena, &fences->tenants, most);
}

// False if there are too many neighbours.
static bool put_up_all(World *world) {
    Bodies *bodies = &world->bodies;
    Fences *fences = &bodies->fences;
    fences->all.count = 1;
    fences->added.count = 0;
    fences->built = world->now;
    make_room(world);
    fences->all.items[0] = (Zone){{INT32_MAX, INT32_MAX}, {0, 0}};
    Extent *extent = broad_begin(&bodies->broad, world->arena, bodies->all.count);
    for (uint32_t i = 0; i < bodies->all.count; i++) {
        bodies->all.items[i].fence = 0;
        if (body_takes_part_in_hits(world, &bodies->all.items[i]))
            *extent++ = put_up(world, i);
    }
    size_t most = MOST_NEIGHBOURS * fences->all.count;
    fences->budget = COST_TOGETHER * (int64_t)fences->all.count;
    hits_search(world, extent, most, &fences->neighbours);
    return fences->neighbours.count <= most;
}

static bool add_neighbour(void *context, size_t fence) {
    World *world = context;
    Fences *fences = &world->bodies.fences;
    *ARENA_PUSH(world->arena, &fences->neighbours) =
        key_of((uint32_t)fence, (uint32_t)fences->all.count - 1);
    return false;
}

static void put_up_alone(World *world, uint32_t index) {
    Fences *fences = &world->bodies.fences;
    const Layout *layout = &world->rules->layout;
    Extent extent = put_up(world, index);
    ZoneQuery query = {extent.zone, add_neighbour, world, 0};
    for (size_t layer = 0; layer < layout->layers.count; layer++)
        if (layers_meet(layout, extent.layer, layer))
            broad_find(&world->bodies.broad, layer, &query);
    for (size_t i = 0; i < fences->added.count; i++) {
        const Extent *other = &fences->added.items[i];
        if (zones_overlap(&extent.zone, &other->zone) &&
            layers_meet(layout, extent.layer, other->layer))
            add_neighbour(world, other->item);
    }
    fences->budget -= (int64_t)(COST_ALONE + 2 * query.tried + fences->added.count);
    *ARENA_PUSH(world->arena, &fences->added) = extent;
}

// False if starting again is cheaper.
static bool take_in_strays(World *world) {
    Fences *fences = &world->bodies.fences;
    for (size_t i = 0; i < fences->strays.count; i++) {
        if (fences->budget < COST_ALONE * (int64_t)(fences->strays.count - i))
            return false;
        put_up_alone(world, fences->strays.items[i]);
    }
    return true;
}

// A longer lead means fewer searches, but more neighbours and more strays.
static Tick next_lead(const Fences *fences, Tick now) {
    Tick lasted = now - fences->built;
    if (lasted <= fences->lead)
        return (lasted + fences->lead) / 2 - 1;
    if (fences->neighbours.count * (size_t)lasted > COST_TOGETHER * fences->all.count)
        return fences->lead > SHORTEST_LEAD ? fences->lead - 1 : fences->lead;
    return fences->lead < LONGEST_LEAD ? fences->lead + 1 : fences->lead;
}

static bool give_up(World *world) {
    world->bodies.fences.standing = false;
    world->bodies.fences.retry = world->now + TICKS_BEFORE_RETRY;
    return false;
}

static bool are_due(const World *world) {
    const Fences *fences = &world->bodies.fences;
    return !fences->standing || world->now > fences->built + fences->lead;
}

bool fences_expect(World *world) {
    Fences *fences = &world->bodies.fences;
    if (are_due(world))
        return false;
    fences->strays.count = 0;
    ARENA_RESERVE(world->arena, &fences->strays, world->bodies.all.count);
    return true;
}

static bool bring_up_to_date(World *world) {
    Fences *fences = &world->bodies.fences;
    if (!are_due(world) && take_in_strays(world))
        return true;
    fences->lead = fences->standing ? next_lead(fences, world->now) : SHORTEST_LEAD;
    return fences->standing = fences->lead >= SHORTEST_LEAD && put_up_all(world);
}

// Each answer is written down and then kept or not, with no branch to mispredict.
static void sift_neighbours(const Fences *fences, uint32_t tick, Keys *pairs) {
    const Tenant *tenants = fences->tenants.items;
    const uint64_t *key = fences->neighbours.items, *end = key + fences->neighbours.count;
    uint64_t *near = pairs->items, *pair = pairs->items;
    for (; key < end; key++) {
        *near = *key;
        near += zones_overlap(&tenants[key_rank(*key)].zone, &tenants[key_item(*key)].zone);
    }
    for (key = pairs->items; key < near; key++) {
        const Tenant *a = &tenants[key_rank(*key)], *b = &tenants[key_item(*key)];
        *pair = key_of(a->body, b->body);
        pair += (a->tick == tick) & (b->tick == tick);
    }
    pairs->count = (size_t)(pair - pairs->items);
}

bool fences_find_pairs(World *world, Keys *pairs) {
    Fences *fences = &world->bodies.fences;
    if (!bring_up_to_date(world))
        return give_up(world);
    ARENA_RESERVE(world->arena, pairs, fences->neighbours.count);
    sift_neighbours(fences, (uint32_t)world->now, pairs);
    return pairs->count <= MANY_PAIRS || give_up(world);
}
