#include "sim/collide/fat_boxes.h"

#include "sim/body/motion.h"

enum { SHORTEST_LEAD = 4, LONGEST_LEAD = 32, TICKS_BEFORE_RETRY = 120 };
// In comparisons of two zones: building one fat box with all the others, and one by itself.
enum { COST_TOGETHER = 24, COST_ALONE = 150 };
// Of neighbours for each body. With more, a search in every tick is as quick.
enum { MOST_NEIGHBOURS = 6 };

// Room for a body to be steered, in pixels.
#define LEEWAY 1.0
// A script that moves a body further than this is not expected to do so again.
#define STEADY_NUDGE 8.0

// Takes in this tick's move, and where `lead` more like it would end.
static Bounds fat_box_for(const Body *body, double lead, double scrolled) {
    Lanes was = lanes_of(body->was), at = {body->x, body->y}, end = at;
    Lanes nudge = was - lanes_of(body->shown_from);
    end += lanes_choose(lanes_greater(nudge, -nudge) <= STEADY_NUDGE, nudge * lead, (Lanes){0, 0});
    if (body_moves_itself(body)) {
        double pull = body->on_floor ? 0 : body_gravity(body).pull;
        end += ((Lanes){body->vx - body->scrolls * scrolled, body->vy} +
                (Lanes){body->ax, pull} * (lead / 2)) *
               lead;
        end = lanes_clamp(end, body_low_limits(body), body_high_limits(body));
    }
    return bounds_along(lanes_lesser(lanes_lesser(was, at), end),
                        lanes_greater(lanes_greater(was, at), end), body_half(body) + LEEWAY);
}

static Zone zone_of_bounds(Bounds bounds) {
    return zone_of((Box){-bounds[0], -bounds[1], bounds[2], bounds[3]});
}

// No sum is negative, so no left or top edge is past the other's right or bottom.
static bool bounds_overlap(Bounds a, Bounds b) {
    return sign_bits((Ints4)(a + (Bounds){b[2], b[3], b[0], b[1]})) == 0;
}

// There must be room for it.
static inline Extent add_fat_box(World *world, uint32_t index) {
    FatBoxes *fat_boxes = &world->bodies.fat_boxes;
    Body *body = &world->bodies.all.items[index];
    Bounds bounds = fat_box_for(body, (double)(fat_boxes->built + fat_boxes->lead - world->now),
                                pipes_speed(world));
    uint32_t fat_box = body->fat_box = (uint32_t)fat_boxes->all.count++;
    fat_boxes->all.items[fat_box] = bounds;
    fat_boxes->moves.items[fat_box] = body_bounds(body);
    fat_boxes->occupants.items[fat_box] = key_of((uint32_t)world->now, index);
    return broad_extent(zone_of_bounds(bounds), body_kind(world, body)->layer, fat_box);
}

// For every body, and for as many strays as the budget allows.
static void make_room(World *world) {
    FatBoxes *fat_boxes = &world->bodies.fat_boxes;
    size_t count = 1 + world->bodies.all.count, most = count + count * COST_TOGETHER / COST_ALONE;
    ARENA_RESERVE(world->arena, &fat_boxes->all, most);
    ARENA_RESERVE(world->arena, &fat_boxes->moves, most);
    ARENA_RESERVE(world->arena, &fat_boxes->occupants, most);
}

// False if there are too many neighbours.
static bool build_all(World *world) {
    Bodies *bodies = &world->bodies;
    FatBoxes *fat_boxes = &bodies->fat_boxes;
    fat_boxes->all.count = 1;
    fat_boxes->added.count = 0;
    fat_boxes->built = world->now;
    make_room(world);
    Extent *extent = broad_begin(&bodies->broad, world->arena, bodies->all.count);
    for (uint32_t i = 0; i < bodies->all.count; i++) {
        bodies->all.items[i].fat_box = 0;
        if (body_takes_part_in_hits(world, &bodies->all.items[i]))
            *extent++ = add_fat_box(world, i);
    }
    size_t most = MOST_NEIGHBOURS * fat_boxes->all.count;
    fat_boxes->budget = COST_TOGETHER * (int64_t)fat_boxes->all.count;
    hits_search(world, extent, most, &fat_boxes->neighbours);
    return fat_boxes->neighbours.count <= most;
}

static bool add_neighbour(void *context, size_t fat_box) {
    World *world = context;
    FatBoxes *fat_boxes = &world->bodies.fat_boxes;
    *ARENA_PUSH(world->arena, &fat_boxes->neighbours) =
        key_of((uint32_t)fat_box, (uint32_t)fat_boxes->all.count - 1);
    return false;
}

static void add_alone(World *world, uint32_t index) {
    FatBoxes *fat_boxes = &world->bodies.fat_boxes;
    const Layout *layout = &world->rules->layout;
    Extent extent = add_fat_box(world, index);
    ZoneQuery query = {extent.zone, add_neighbour, world, 0};
    for (size_t layer = 0; layer < layout->layers.count; layer++)
        if (layers_meet(layout, extent.layer, layer))
            broad_find(&world->bodies.broad, layer, &query);
    for (size_t i = 0; i < fat_boxes->added.count; i++) {
        const Extent *other = &fat_boxes->added.items[i];
        if (zones_overlap(&extent.zone, &other->zone) &&
            layers_meet(layout, extent.layer, other->layer))
            add_neighbour(world, other->item);
    }
    fat_boxes->budget -= (int64_t)(COST_ALONE + 2 * query.tried + fat_boxes->added.count);
    *ARENA_PUSH(world->arena, &fat_boxes->added) = extent;
}

// False if starting again is cheaper.
static bool add_for_strays(World *world) {
    FatBoxes *fat_boxes = &world->bodies.fat_boxes;
    for (size_t i = 0; i < fat_boxes->strays.count; i++) {
        if (fat_boxes->budget < COST_ALONE * (int64_t)(fat_boxes->strays.count - i))
            return false;
        add_alone(world, fat_boxes->strays.items[i]);
    }
    return true;
}

// A longer lead means fewer searches, but more neighbours and more strays.
static Tick next_lead(const FatBoxes *fat_boxes, Tick now) {
    Tick lasted = now - fat_boxes->built;
    if (lasted <= fat_boxes->lead)
        return (lasted + fat_boxes->lead) / 2 - 1;
    if (fat_boxes->neighbours.count * (size_t)lasted > COST_TOGETHER * fat_boxes->all.count)
        return fat_boxes->lead > SHORTEST_LEAD ? fat_boxes->lead - 1 : fat_boxes->lead;
    return fat_boxes->lead < LONGEST_LEAD ? fat_boxes->lead + 1 : fat_boxes->lead;
}

static bool give_up(World *world) {
    world->bodies.fat_boxes.standing = false;
    world->bodies.fat_boxes.retry = world->now + TICKS_BEFORE_RETRY;
    return false;
}

static bool are_due(const World *world) {
    const FatBoxes *fat_boxes = &world->bodies.fat_boxes;
    return !fat_boxes->standing || world->now > fat_boxes->built + fat_boxes->lead;
}

FatBoxView fat_boxes_expect(World *world) {
    FatBoxes *fat_boxes = &world->bodies.fat_boxes;
    if (are_due(world))
        return (FatBoxView){0};
    fat_boxes->strays.count = 0;
    ARENA_RESERVE(world->arena, &fat_boxes->strays, world->bodies.all.count);
    return (FatBoxView){fat_boxes->all.items, fat_boxes->moves.items, fat_boxes->occupants.items,
                        key_of((uint32_t)world->now, 0)};
}

static bool bring_up_to_date(World *world) {
    FatBoxes *fat_boxes = &world->bodies.fat_boxes;
    if (!are_due(world) && add_for_strays(world))
        return true;
    fat_boxes->lead = fat_boxes->standing ? next_lead(fat_boxes, world->now) : SHORTEST_LEAD;
    return fat_boxes->standing = fat_boxes->lead >= SHORTEST_LEAD && build_all(world);
}

// A bit for each of 64 neighbours at most, set if their moves overlap. The last is the lowest.
static uint64_t overlapping(const Bounds *moves, const uint64_t *key, const uint64_t *end) {
    uint64_t bits = 0;
#pragma GCC unroll 4
    for (; key < end; key++)
        bits = 2 * bits + bounds_overlap(moves[key_rank(*key)], moves[key_item(*key)]);
    return bits;
}

static void sift_neighbours(const FatBoxes *fat_boxes, uint32_t tick, Keys *pairs) {
    const uint64_t *keys = fat_boxes->neighbours.items, *occupants = fat_boxes->occupants.items;
    uint64_t *pair = pairs->items;
    for (size_t first = 0, count = fat_boxes->neighbours.count; first < count; first += 64) {
        const uint64_t *end = keys + (first + 64 < count ? first + 64 : count);
        for (uint64_t bits = overlapping(fat_boxes->moves.items, keys + first, end); bits;
             bits &= bits - 1) {
            uint64_t key = end[-1 - __builtin_ctzll(bits)];
            uint64_t a = occupants[key_rank(key)], b = occupants[key_item(key)];
            *pair = key_of(key_item(a), key_item(b));
            pair += ((key_rank(a) ^ tick) | (key_rank(b) ^ tick)) == 0;
        }
    }
    pairs->count = (size_t)(pair - pairs->items);
}

bool fat_boxes_find_pairs(World *world, Keys *pairs) {
    FatBoxes *fat_boxes = &world->bodies.fat_boxes;
    if (!bring_up_to_date(world))
        return give_up(world);
    ARENA_RESERVE(world->arena, pairs, fat_boxes->neighbours.count);
    sift_neighbours(fat_boxes, (uint32_t)world->now, pairs);
    return true;
}
