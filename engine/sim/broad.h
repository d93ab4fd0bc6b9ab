// The broad phase finds the boxes that may overlap, without trying every pair. Each layer is cut
// into level strips a box or two high, and each strip is swept from left to right. Layers that are
// not asked about together cost each other nothing.
#pragma once

#include "base/maths.h"
#include "sim/box.h"
#include "sim/keys.h"

// A box rounded to whole pixels, counted from BROAD_REACH above and left of the origin.
typedef struct {
    uint32_t left, top, right, bottom;
    uint32_t item;
    uint16_t layer;
    uint16_t partners; // found so far in this search, up to a crowd
} Extent;

#define BROAD_REACH 5e8

typedef struct {
    ARRAY(Extent) extents;
    Keys strips; // an extent for each strip that it touches, by layer, strip and left edge
    Keys pairs;  // what the last search found: an item of each layer, as rank and item
    Keys spare;
    uint32_t top, strip_count;
    unsigned strip_shift;
} Broad;

// A pile has pairs beyond counting. Once there are very many, a search may pass over those between
// boxes that each have many partners already.
typedef enum { PAIRS_ALL, PAIRS_THINNED } Thoroughness;

// Gives room for the caller to write that many extents in.
Extent *broad_begin(Broad *broad, Arena *arena, size_t most);

static inline uint32_t broad_pixel(double position) {
    return (uint32_t)(int32_t)(position + BROAD_REACH);
}

static inline double broad_within_reach(double position) {
    return clamp(position, -BROAD_REACH, BROAD_REACH);
}

static inline Extent broad_extent(Box box, size_t layer, size_t item) {
    if (greater(box.right, box.bottom) > BROAD_REACH || lesser(box.left, box.top) < -BROAD_REACH)
        box = (Box){broad_within_reach(box.left), broad_within_reach(box.top),
                    broad_within_reach(box.right), broad_within_reach(box.bottom)};
    return (Extent){broad_pixel(box.left),
                    broad_pixel(box.top),
                    broad_pixel(box.right),
                    broad_pixel(box.bottom),
                    (uint32_t)item,
                    (uint16_t)layer,
                    0};
}

// Call it once the extents have been written, up to `end`. There can be 64 layers.
void broad_sort(Broad *broad, Arena *arena, const Extent *end, size_t layer_count);
// Fills `pairs`, with each pair once. The layers may be the same.
void broad_search(Broad *broad, Arena *arena, size_t first, size_t second, Thoroughness how);
// Offers the items of a layer that may overlap a box to `accept`, until it takes one.
bool broad_find(const Broad *broad, size_t layer, Box box,
                bool (*accept)(void *context, size_t item), void *context);
