#include "sim/collide/broad.h"

#include "base/guard.h"

enum {
    LOWEST_STRIP_SHIFT = 4, // which leaves room in a rank for the layer
    QUICK_DISTANCE = 4,
};

typedef struct {
    uint32_t left, top, bottom;
    uint32_t right; // the furthest left edge
    uint32_t widest;
    uint64_t heights;
} Survey;

// Keys of `strips`.
typedef struct {
    const uint64_t *next, *end;
    uint32_t first_rank;
} Run;

typedef struct {
    Broad *broad;
    Arena *arena;
    size_t most;
} Search;

Extent *broad_begin(Broad *broad, Arena *arena, size_t most) {
    return ARENA_RESERVE(arena, &broad->extents, most + 1);
}

static Survey survey_of(const Broad *broad) {
    Survey survey = {.left = UINT32_MAX, .top = UINT32_MAX};
    for (size_t i = 0; i < broad->extents.count; i++) {
        Spot low = broad->extents.items[i].zone.low, high = broad->extents.items[i].zone.high;
        survey.left = low.x < survey.left ? low.x : survey.left;
        survey.right = low.x > survey.right ? low.x : survey.right;
        survey.top = low.y < survey.top ? low.y : survey.top;
        survey.bottom = high.y > survey.bottom ? high.y : survey.bottom;
        survey.widest = high.x - low.x > survey.widest ? high.x - low.x : survey.widest;
        survey.heights += high.y - low.y;
    }
    return survey;
}

static uint32_t strip_at(const Broad *broad, uint32_t y) {
    return (y - broad->top) >> broad->strip_shift;
}

// Strips are taller than the average box, so however the heights vary there are fewer than three
// keys for each.
static void choose_strips(Broad *broad, const Survey *survey) {
    uint64_t wanted = survey->heights / broad->extents.count;
    broad->strip_shift = LOWEST_STRIP_SHIFT;
    while (broad->strip_shift < 31 && (uint64_t)1 << broad->strip_shift < wanted)
        broad->strip_shift++;
    broad->top = survey->top;
    broad->widest = survey->widest;
    broad->strip_count = strip_at(broad, survey->bottom) + 1;
}

static void sort_from_the_left(Broad *broad, Arena *arena, const Survey *survey) {
    size_t count = broad->pairs.count = broad->extents.count;
    uint64_t *keys = ARENA_RESERVE(arena, &broad->pairs, count);
    for (uint32_t i = 0; i < count; i++)
        keys[i] = key_of(broad->extents.items[i].zone.low.x - survey->left, i);
    radix_sort(arena, &broad->pairs, &broad->spare, survey->right - survey->left);
}

static void deal_into_strips(Broad *broad, Arena *arena, const Survey *survey) {
    size_t count = broad->pairs.count,
           most = 2 * count + (size_t)(survey->heights >> broad->strip_shift);
    uint64_t *key = ARENA_RESERVE(arena, &broad->strips, most);
    const Broad fixed = *broad; // so that the compiler knows that no key overwrites it
    for (size_t i = 0; i < count; i++) {
        uint32_t index = key_item(fixed.pairs.items[i]);
        const Extent *extent = &fixed.extents.items[index];
        uint32_t first = strip_at(&fixed, extent->zone.low.y);
        uint32_t more = strip_at(&fixed, extent->zone.high.y) - first;
        uint32_t rank = extent->layer * fixed.strip_count + first;
        key[0] = key_of(rank, index);
        key[1] = key_of(rank + 1, index); // cheaper to write than to guess whether it is needed
        for (uint32_t down = 2; down <= more; down++)
            key[down] = key_of(rank + down, index);
        key += more + 1;
    }
    broad->strips.count = (size_t)(key - broad->strips.items);
}

void broad_sort(Broad *broad, Arena *arena, const Extent *end, size_t layer_count) {
    broad->extents.count = (size_t)(end - broad->extents.items);
    broad->strips.count = 0;
    if (broad->extents.count < 2)
        return;
    Survey survey = survey_of(broad);
    choose_strips(broad, &survey);
    sort_from_the_left(broad, arena, &survey);
    deal_into_strips(broad, arena, &survey);
    radix_sort(arena, &broad->strips, &broad->spare,
               (uint32_t)layer_count * broad->strip_count - 1);
}

static Run run_of(const Broad *broad, size_t layer) {
    uint64_t rank = layer * broad->strip_count;
    const uint64_t *keys = broad->strips.items;
    return (Run){keys + keys_find(&broad->strips, rank),
                 keys + keys_find(&broad->strips, rank + broad->strip_count), (uint32_t)rank};
}

static const Extent *extent_of(const Broad *broad, uint64_t key) {
    return &broad->extents.items[key_item(key)];
}

// Two boxes may share several strips. They meet in the one that holds the top of their overlap.
static bool meet_in(const Broad *broad, const Extent *a, const Extent *b, uint32_t strip) {
    uint32_t top = a->zone.low.y > b->zone.low.y ? a->zone.low.y : b->zone.low.y;
    uint32_t bottom = a->zone.high.y < b->zone.high.y ? a->zone.high.y : b->zone.high.y;
    return (top <= bottom) & (strip_at(broad, top) == strip);
}

// Pairs a box with those of `others` that begin within its width.
static void scan(const Search *search, const Extent *box, uint32_t strip, Run others,
                 bool box_is_first) {
    Broad *broad = search->broad;
    uint32_t rank = others.first_rank + strip, index = (uint32_t)(box - broad->extents.items);
    const uint64_t *first = others.next;
    for (; others.next < others.end && broad->pairs.count <= search->most; others.next++) {
        const Extent *other = extent_of(broad, *others.next);
        if (key_rank(*others.next) != rank || other->zone.low.x > box->zone.high.x)
            break;
        if (!meet_in(broad, box, other, strip))
            continue;
        uint32_t partner = key_item(*others.next);
        *ARENA_PUSH(search->arena, &broad->pairs) =
            box_is_first ? key_of(index, partner) : key_of(partner, index);
    }
    if (others.next - first > QUICK_DISTANCE)
        guard_spend((size_t)(others.next - first));
}

// Most boxes end before the next begins, so few are left after trying the next, and fewer after the
// one beyond. Each answer is written down and then kept or not, with no branch to mispredict.
static size_t try_at_distance(Broad *broad, Run run, size_t count, size_t distance) {
    const Broad fixed = *broad; // so that the compiler knows that no key overwrites it
    uint64_t *left = fixed.spare.items, *pair = fixed.pairs.items + fixed.pairs.count;
    for (size_t i = 0; i < count; i++) {
        const uint64_t *key = run.next + fixed.spare.items[i];
        if (key + distance >= run.end)
            break;
        const Extent *box = extent_of(&fixed, *key), *other = extent_of(&fixed, key[distance]);
        bool reaches =
            (key_rank(*key) == key_rank(key[distance])) & (other->zone.low.x <= box->zone.high.x);
        *left = fixed.spare.items[i];
        left += reaches;
        *pair = key_of(key_item(*key), key_item(key[distance]));
        pair += reaches & meet_in(&fixed, box, other, key_rank(*key) - run.first_rank);
    }
    broad->pairs.count = (size_t)(pair - fixed.pairs.items);
    return (size_t)(left - fixed.spare.items);
}

static size_t find_neighbours(const Broad *broad, Run run) {
    const Extent *extents = broad->extents.items;
    uint64_t *near = broad->spare.items;
    size_t count = 0;
    uint32_t reach = extents[key_item(*run.next)].zone.high.x;
    for (size_t i = 1; run.next + i < run.end; i++) {
        const Extent *extent = &extents[key_item(run.next[i])];
        near[count] = i - 1;
        count += extent->zone.low.x <= reach;
        reach = extent->zone.high.x;
    }
    return count;
}

static void search_within(const Search *search, Run run) {
    Broad *broad = search->broad;
    if (run.next == run.end)
        return;
    ARENA_RESERVE(search->arena, &broad->spare, (size_t)(run.end - run.next));
    size_t count = find_neighbours(broad, run), distance = 1;
    for (; distance <= QUICK_DISTANCE; distance++) {
        ARENA_RESERVE(search->arena, &broad->pairs, broad->pairs.count + count);
        count = try_at_distance(broad, run, count, distance);
    }
    for (size_t i = 0; i < count; i++) {
        const uint64_t *key = run.next + broad->spare.items[i];
        scan(search, extent_of(broad, *key), key_rank(*key) - run.first_rank,
             (Run){key + distance, run.end, run.first_rank}, true);
    }
}

static uint64_t place_in_sweep(const Broad *broad, Run run) {
    return key_of(key_rank(*run.next) - run.first_rank, extent_of(broad, *run.next)->zone.low.x);
}

static void search_between(const Search *search, Run first, Run second) {
    while (first.next < first.end && second.next < second.end) {
        uint64_t a = place_in_sweep(search->broad, first);
        uint64_t b = place_in_sweep(search->broad, second);
        if (a <= b)
            scan(search, extent_of(search->broad, *first.next++), key_rank(a), second, true);
        else
            scan(search, extent_of(search->broad, *second.next++), key_rank(b), first, false);
    }
}

void broad_search(Broad *broad, Arena *arena, size_t first, size_t second, size_t most) {
    broad->pairs.count = 0;
    if (broad->strips.count == 0)
        return;
    Search search = {broad, arena, most};
    if (first == second)
        search_within(&search, run_of(broad, first));
    else
        search_between(&search, run_of(broad, first), run_of(broad, second));
    for (size_t i = 0; i < broad->pairs.count; i++) {
        uint64_t *pair = &broad->pairs.items[i];
        *pair = key_of(broad->extents.items[key_rank(*pair)].item, extent_of(broad, *pair)->item);
    }
}

// Leaves out the keys that come before a place in the sweep.
static Run run_from(const Broad *broad, Run run, uint64_t place) {
    for (size_t count = (size_t)(run.end - run.next); count > 0; count /= 2) {
        Run middle = {run.next + (count - 1) / 2, run.end, run.first_rank};
        run.next += place_in_sweep(broad, middle) < place ? (count + 1) / 2 : 0;
    }
    return run;
}

static bool find_in_strip(const Broad *broad, Run run, uint32_t strip, ZoneQuery *query) {
    const Extent wanted = {.zone = query->zone};
    uint64_t last = key_of(strip, wanted.zone.high.x);
    for (; run.next < run.end && place_in_sweep(broad, run) <= last; run.next++) {
        const Extent *extent = extent_of(broad, *run.next);
        if (++query->tried % 64 == 0)
            guard_spend(64);
        if ((extent->zone.high.x >= wanted.zone.low.x) & meet_in(broad, &wanted, extent, strip) &&
            query->accept(query->context, extent->item))
            return true;
    }
    return false;
}

bool broad_find(const Broad *broad, size_t layer, ZoneQuery *query) {
    Spot low = query->zone.low, high = query->zone.high;
    if (broad->strips.count == 0 || high.y < broad->top)
        return false;
    Run run = run_of(broad, layer);
    uint32_t left = low.x > broad->widest ? low.x - broad->widest : 0;
    uint32_t strip = low.y > broad->top ? strip_at(broad, low.y) : 0;
    while (strip <= strip_at(broad, high.y)) {
        run = run_from(broad, run, key_of(strip, left));
        query->tried++;
        if (run.next == run.end)
            break;
        if (find_in_strip(broad, run, strip, query))
            return true;
        uint32_t reached = key_rank(*run.next) - run.first_rank; // past any empty strips
        strip = reached > strip ? reached : strip + 1;
    }
    return false;
}
