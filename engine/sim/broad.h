// The broad phase finds the boxes that may overlap, without trying every pair. Each layer is cut
// into level strips a few boxes high, and each strip is swept from left to right. Layers that are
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

#define BROAD_REACH 1e9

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

void broad_begin(Broad *broad, Arena *arena, size_t most);

static inline uint32_t broad_pixel(double position) {
    return (uint32_t)(int32_t)clamp(position + BROAD_REACH, 0, 2 * BROAD_REACH);
}

static inline void broad_add(Broad *broad, Box box, size_t layer, size_t item) {
    broad->extents.items[broad->extents.count++] = (Extent){
        .left = broad_pixel(box.left),
        .top = broad_pixel(box.top),
        .right = broad_pixel(box.right),
        .bottom = broad_pixel(box.bottom),
        .item = (uint32_t)item,
        .layer = (uint16_t)layer,
    };
}

// Call it once all the boxes are in. There can be 64 layers.
void broad_sort(Broad *broad, Arena *arena, size_t layer_count);
// Fills `pairs`, with each pair once. The layers may be the same.
void broad_search(Broad *broad, Arena *arena, size_t first, size_t second, Thoroughness how);
