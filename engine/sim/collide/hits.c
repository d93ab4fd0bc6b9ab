// Hits between bodies: which of the broad phase's pairs really met, and in what order.
#include "sim/body/motion.h"

enum { MOMENTS = 4096 }; // how finely a tick is divided to put its hits in order

static bool hits_kind(const World *world, size_t kind, size_t other) {
    const BodyKind *kinds = world->rules->kinds.items;
    return kinds[kind].hits >> kinds[other].layer & 1U;
}

// Whether the last tick saw it where this one began.
static bool was_seen(const World *world, const Body *body) {
    return body->born < world->now - 1 && body->was.x == body->shown_from.x &&
           body->was.y == body->shown_from.y;
}

// Two that begin the tick overlapping and then part have been told of it already.
static bool meet(const World *world, const Body *a, const Body *b, double *when) {
    Hull hull = body_hull(b);
    Obstacle obstacle =
        obstacle_for(box_around((Vector){0, 0}, hull.half), hull.radius, body_hull(a));
    Lanes from = lanes_of(a->was) - lanes_of(b->was);
    Lanes to = lanes_of(body_position(a)) - lanes_of(body_position(b));
    bool ends_inside = obstacle_holds(&obstacle, to);
    *when = 0;
    if (obstacle_holds(&obstacle, from))
        return ends_inside || !was_seen(world, a) || !was_seen(world, b);
    *when = obstacle_entry(&obstacle, from, to - from);
    return (*when < 1) | ends_inside;
}

static Hit hit_between(const Body *a, const Body *b, double when) {
    return (Hit){{a->id, b->id}, {(uint32_t)a->kind, (uint32_t)b->kind}, when};
}

// Of two bodies, that is the older.
static uint64_t lower_first(uint64_t pair) {
    uint64_t turned = key_of(key_item(pair), key_rank(pair));
    return pair < turned ? pair : turned;
}

// Most pairs are boxes that overlap all through the tick, or stay apart on one side. This settles
// those with no branch to mispredict, and leaves the rest in the list.
static void settle_plain_pairs(World *world, Keys *pairs) {
    Bodies *bodies = &world->bodies;
    const Body *all = bodies->all.items;
    Hit *hit = ARENA_RESERVE(world->arena, &bodies->hits, bodies->hits.count + pairs->count);
    hit += bodies->hits.count;
    uint64_t *unsettled = pairs->items, *end = unsettled + pairs->count;
    for (const uint64_t *pair = pairs->items; pair < end; pair++) {
        uint64_t key = lower_first(*pair);
        const Body *a = &all[key_rank(key)], *b = &all[key_item(key)];
        Lanes reach = body_half(a) + body_half(b), from = lanes_of(a->was) - lanes_of(b->was);
        Lanes to = lanes_of(body_position(a)) - lanes_of(body_position(b));
        Lanes low = lanes_lesser(from, to), high = lanes_greater(from, to);
        bool wanted = kinds_can_hit(world->rules, a->kind, b->kind);
        bool near = lanes_both(lanes_greater(low, -high) - reach < 0);
        bool within = lanes_both(lanes_greater(-low, high) - reach < -SKIN);
        within &= (a->shape == SHAPE_BOX) & (b->shape == SHAPE_BOX);
        *hit = hit_between(a, b, 0);
        hit += wanted & within;
        *unsettled = key;
        unsettled += wanted & near & !within;
    }
    bodies->hits.count = (size_t)(hit - bodies->hits.items);
    pairs->count = (size_t)(unsettled - pairs->items);
}

static void settle_pairs(World *world, Keys *pairs) {
    Bodies *bodies = &world->bodies;
    settle_plain_pairs(world, pairs);
    for (size_t i = 0; i < pairs->count; i++) {
        const Body *a = &bodies->all.items[key_rank(pairs->items[i])];
        const Body *b = &bodies->all.items[key_item(pairs->items[i])];
        double when;
        bool met = meet(world, a, b, &when);
        bodies->hits.items[bodies->hits.count] = hit_between(a, b, when); // there is room already
        bodies->hits.count += met;
    }
}

typedef enum { BY_YOUNGER, BY_OLDER, BY_MOMENT, CRITERION_COUNT } Criterion;

static uint32_t rank_of(const World *world, const Hit *hit, Criterion criterion) {
    if (criterion == BY_MOMENT)
        return (uint32_t)(hit->when * MOMENTS);
    return (uint32_t)(hit->ids[criterion == BY_YOUNGER] - world->bodies.all.items[0].id);
}

// The earliest first, and then by age, so that the order owes nothing to how they were found.
static const Keys *hits_in_order(World *world) {
    Bodies *bodies = &world->bodies;
    Keys *order = &bodies->pairs;
    ARENA_RESERVE(world->arena, order, bodies->hits.count);
    order->count = bodies->hits.count;
    for (size_t i = 0; i < order->count; i++)
        order->items[i] = i;
    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        uint32_t highest = 0;
        for (size_t i = 0; i < order->count; i++) {
            uint32_t index = key_item(order->items[i]);
            uint32_t rank = rank_of(world, &bodies->hits.items[index], criterion);
            order->items[i] = key_of(rank, index);
            highest |= rank;
        }
        radix_sort(world->arena, order, &bodies->broad.spare, highest);
    }
    return order;
}

static void queue_contacts(World *world) {
    const Keys *order = hits_in_order(world);
    for (size_t i = 0; i < order->count; i++) {
        const Hit *hit = &world->bodies.hits.items[key_item(order->items[i])];
        for (size_t side = 0; side < 2; side++)
            if (hits_kind(world, hit->kinds[side], hit->kinds[!side]))
                world_contact(world, CONTACT_BODY, hit->ids[side], hit->ids[!side]);
    }
}

static void append(Arena *arena, Keys *keys, const Keys *more) {
    ARENA_RESERVE(arena, keys, keys->count + more->count);
    for (size_t i = 0; i < more->count; i++)
        keys->items[keys->count + i] = more->items[i];
    keys->count += more->count;
}

void hits_search(World *world, const Extent *end, size_t most, Keys *pairs) {
    const Layout *layout = &world->rules->layout;
    Broad *broad = &world->bodies.broad;
    broad_sort(broad, world->arena, end, layout->layers.count);
    pairs->count = 0;
    ARENA_RESERVE(world->arena, pairs, 0); // C allows no sums on a null pointer, even with 0
    for (size_t first = 0; first < layout->layers.count; first++)
        for (size_t second = first; second < layout->layers.count; second++)
            if (layers_meet(layout, first, second) && pairs->count <= most) {
                broad_search(broad, world->arena, first, second, most - pairs->count);
                append(world->arena, pairs, &broad->pairs);
            }
}

void hits_settle(World *world) {
    if (world->bodies.pairs.count > MAX_PAIRS)
        world_fail(world, "more than the limit of 1000000 pairs of bodies meet in one tick; "
                          "spread them out, or take their own layer out of their hits");
    world->bodies.sides.count = 0;
    settle_pairs(world, &world->bodies.pairs);
    if (world->bodies.hits.count > 0 && world_handles(world, EVENT_HIT))
        queue_contacts(world);
}

bool kinds_can_hit(const Rules *rules, size_t first, size_t second) {
    const BodyKind *a = &rules->kinds.items[first], *b = &rules->kinds.items[second];
    return (a->hits >> b->layer | b->hits >> a->layer) & 1U;
}

static size_t count_pairs(const Bodies *bodies, size_t first, size_t second) {
    uint64_t wanted = lower_first(key_of((uint32_t)first, (uint32_t)second));
    size_t count = 0;
    for (size_t i = 0; i < bodies->hits.count; i++) {
        const uint32_t *kinds = bodies->hits.items[i].kinds;
        count += lower_first(key_of(kinds[0], kinds[1])) == wanted;
    }
    return count;
}

// Each side of each hit, by the low bits of its body's id. It is sorted when first asked for.
static const Keys *sides_by_body(World *world) {
    Bodies *bodies = &world->bodies;
    Keys *sides = &bodies->sides;
    if (sides->count == 2 * bodies->hits.count)
        return sides;
    ARENA_RESERVE(world->arena, sides, 2 * bodies->hits.count);
    sides->count = 2 * bodies->hits.count;
    uint32_t highest = 0;
    for (uint32_t i = 0; i < sides->count; i++) {
        uint32_t rank = (uint32_t)bodies->hits.items[i / 2].ids[i % 2];
        sides->items[i] = key_of(rank, i);
        highest |= rank;
    }
    radix_sort(world->arena, sides, &bodies->broad.spare, highest);
    return sides;
}

size_t bodies_touching(World *world, const Body *body, size_t kind) {
    if (!body->id)
        return count_pairs(&world->bodies, body->kind, kind);
    const Keys *sides = sides_by_body(world);
    uint32_t rank = (uint32_t)body->id;
    size_t count = 0;
    for (size_t i = keys_find(sides, rank); i < sides->count && key_rank(sides->items[i]) == rank;
         i++) {
        uint32_t side = key_item(sides->items[i]);
        const Hit *hit = &world->bodies.hits.items[side / 2];
        count += hit->ids[side % 2] == body->id && hit->kinds[1 - side % 2] == kind;
    }
    return count;
}
