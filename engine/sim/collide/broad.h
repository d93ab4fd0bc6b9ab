// The broad phase finds the boxes that may overlap, without trying every pair. Each layer is cut
// into level strips a box or two high, and each strip is swept from left to right. Layers that are
// not asked about together cost each other nothing.
#pragma once

#include "sim/collide/radix_sort.h"
#include "sim/collide/zone.h"

typedef struct {
    Zone zone;
    uint32_t item, layer;
} Extent;

// An extent in one strip, laid out so that one subtraction compares it with another.
typedef struct {
    Ints4 edges;
    int32_t right;
    uint32_t item;
} StripEntry;

typedef struct {
    ARRAY(Extent) extents;
    Keys strips; // an extent for each strip that it touches, by layer, strip and left edge
    ARRAY(StripEntry) entries; // one for each of those
    Keys pairs; // what the last search found: an item of each layer, as rank and item
    Keys spare;
    uint32_t top, strip_count, widest;
    unsigned strip_shift;
} Broad;

// A question about one zone.
typedef struct {
    Zone zone;
    bool (*accept)(void *context, size_t item);
    void *context;
    size_t tried; // how many extents it has been compared with
} ZoneQuery;

// Gives room for the caller to write that many extents in.
Extent *broad_begin(Broad *broad, Arena *arena, size_t most);

static inline Extent broad_extent(Zone zone, size_t layer, size_t item) {
    return (Extent){zone, (uint32_t)item, (uint32_t)layer};
}

// Call it once the extents have been written, up to `end`. There can be 64 layers.
void broad_sort(Broad *broad, Arena *arena, const Extent *end, size_t layer_count);
// Fills `pairs`, with each pair once. The layers may be the same. A pile has pairs beyond counting,
// so it stops soon after it has more than `most`.
void broad_search(Broad *broad, Arena *arena, size_t first, size_t second, size_t most);
// Offers each item of a layer that overlaps the query to its `accept`, until that takes one.
bool broad_find(const Broad *broad, size_t layer, ZoneQuery *query);
