#include "sim/collide/broad.h"

#include "base/guard.h"

enum {
    LOWEST_STRIP_SHIFT = 4,
    MOST_STRIPS = 1 << 23, // so that twice a rank, in any of 64 layers, fits an int32_t
    AT_ONCE = 4,           // how many entries are compared between two branches
};

// The `edges` of a StripEntry. STRIP is twice its rank, plus one if it began in an earlier strip.
enum { LEFT, TOP, MINUS_BOTTOM, STRIP };

typedef struct {
    uint32_t left, top, bottom;
    uint32_t right; // the furthest left edge
    uint32_t widest;
    uint64_t heights;
} Survey;

// The entries of one layer.
typedef struct {
    const StripEntry *next, *end;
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
    uint64_t least = (survey->bottom - survey->top) / MOST_STRIPS + 1;
    wanted = wanted > least ? wanted : least;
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

// The entries are followed by a few that meet nothing.
static void fill_entries(Broad *broad, Arena *arena) {
    StripEntry *entry = ARENA_RESERVE(arena, &broad->entries, broad->strips.count + AT_ONCE);
    const Broad fixed = *broad;
    for (size_t i = 0; i < fixed.strips.count; i++) {
        const Extent *extent = &fixed.extents.items[key_item(fixed.strips.items[i])];
        Spot low = extent->zone.low, high = extent->zone.high;
        uint32_t rank = key_rank(fixed.strips.items[i]);
        bool began_earlier = extent->layer * fixed.strip_count + strip_at(&fixed, low.y) < rank;
        *entry++ = (StripEntry){
            {(int32_t)low.x, (int32_t)low.y, -(int32_t)high.y, (int32_t)(2 * rank + began_earlier)},
            (int32_t)high.x,
            extent->item};
    }
    for (size_t i = 0; i < AT_ONCE; i++)
        entry[i] = (StripEntry){.edges = {0, 0, 0, INT32_MAX}};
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
    fill_entries(broad, arena);
}

static Run run_of(const Broad *broad, size_t layer) {
    uint64_t rank = layer * broad->strip_count;
    const StripEntry *entries = broad->entries.items;
    return (Run){entries + keys_find(&broad->strips, rank),
                 entries + keys_find(&broad->strips, rank + broad->strip_count), (uint32_t)rank};
}

static uint32_t rank_of(const StripEntry *entry) {
    return (uint32_t)entry->edges[STRIP] / 2;
}

// Two boxes may share several strips. They meet only in the one in which the lower of them begins,
// so the limit on STRIP lets in no entry that began earlier if this one did. `ranks_on` leads from
// its layer to theirs.
static Ints4 limits_of(const StripEntry *entry, int32_t ranks_on) {
    Ints4 edges = entry->edges;
    return (Ints4){entry->right, -edges[MINUS_BOTTOM], -edges[TOP],
                   (edges[STRIP] ^ 1) + 2 * ranks_on};
}

static bool is_within_reach(const StripEntry *other, Ints4 limits) {
    return (other->edges[LEFT] <= limits[LEFT]) & (other->edges[STRIP] <= (limits[STRIP] | 1));
}

// Pairs a box with the entries from `other` on that begin within its width. Each answer is written
// down and then kept or not, with no branch to mispredict.
__attribute__((always_inline)) static inline void scan(const Search *search, const StripEntry *box,
                                                       const StripEntry *other, int32_t ranks_on,
                                                       bool box_is_first) {
    Keys *pairs = &search->broad->pairs;
    Ints4 limits = limits_of(box, ranks_on);
    uint32_t item = box->item;
    for (size_t count = pairs->count; count <= search->most; other += AT_ONCE) {
        if (!LIKELY(count + AT_ONCE <= pairs->capacity))
            ARENA_RESERVE(search->arena, pairs, count + AT_ONCE);
        uint64_t *keys = pairs->items;
        for (size_t i = 0; i < AT_ONCE; i++) {
            keys[count] = box_is_first ? key_of(item, other[i].item) : key_of(other[i].item, item);
            count += sign_bits(limits - other[i].edges) == 0;
        }
        pairs->count = count;
        if (LIKELY(!is_within_reach(&other[AT_ONCE - 1], limits)))
            return;
        guard_spend(AT_ONCE);
    }
}

// Most boxes end before the next begins, and those are left out first.
static void search_within(const Search *search, Run run) {
    size_t length = (size_t)(run.end - run.next), count = 0;
    uint64_t *near = ARENA_RESERVE(search->arena, &search->broad->spare, length);
    for (size_t i = 0; i < length; i++) {
        near[count] = i;
        count += run.next[i + 1].edges[LEFT] <= run.next[i].right;
    }
    for (size_t i = 0; i < count; i++)
        scan(search, &run.next[near[i]], &run.next[near[i] + 1], 0, true);
}

static uint64_t place_in_sweep(Run run) {
    return key_of(rank_of(run.next) - run.first_rank, (uint32_t)run.next->edges[LEFT]);
}

static void search_between(const Search *search, Run first, Run second) {
    int32_t ranks_on = (int32_t)second.first_rank - (int32_t)first.first_rank;
    while (first.next < first.end && second.next < second.end) {
        if (place_in_sweep(first) <= place_in_sweep(second))
            scan(search, first.next++, second.next, ranks_on, true);
        else
            scan(search, second.next++, first.next, -ranks_on, false);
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
}

// Leaves out the entries that come before a place in the sweep.
static Run run_from(Run run, uint64_t place) {
    for (size_t count = (size_t)(run.end - run.next); count > 0; count /= 2) {
        Run middle = {run.next + (count - 1) / 2, run.end, run.first_rank};
        run.next += place_in_sweep(middle) < place ? (count + 1) / 2 : 0;
    }
    return run;
}

static bool find_in_strip(const Broad *broad, Run run, uint32_t strip, ZoneQuery *query) {
    Spot low = query->zone.low, high = query->zone.high;
    bool began_earlier = low.y < broad->top ? strip > 0 : strip_at(broad, low.y) < strip;
    Ints4 limits = {(int32_t)high.x, (int32_t)high.y, -(int32_t)low.y,
                    (int32_t)(2 * (run.first_rank + strip) + !began_earlier)};
    for (; run.next < run.end && is_within_reach(run.next, limits); run.next++) {
        if (++query->tried % 64 == 0)
            guard_spend(64);
        if ((run.next->right >= (int32_t)low.x) & (sign_bits(limits - run.next->edges) == 0) &&
            query->accept(query->context, run.next->item))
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
    while (strip <= strip_at(broad, high.y) && strip < broad->strip_count) {
        run = run_from(run, key_of(strip, left));
        query->tried++;
        if (run.next == run.end)
            break;
        if (find_in_strip(broad, run, strip, query))
            return true;
        uint32_t reached = rank_of(run.next) - run.first_rank; // past any empty strips
        strip = reached > strip ? reached : strip + 1;
    }
    return false;
}
