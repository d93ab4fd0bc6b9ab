// A box rounded to whole pixels, which is quick to sort and to compare. Boxes that overlap have
// zones that do.
#pragma once

#include "sim/collide/box.h"

#include <string.h>

#define ZONE_REACH 5e8

// Counted from ZONE_REACH above and left of the origin.
typedef struct {
    uint32_t x, y;
} Spot;

// Both corners are part of it.
typedef struct {
    Spot low, high;
} Zone;

static inline Spot spot_at(Lanes position) {
    typedef int32_t Whole __attribute__((vector_size(sizeof(Spot))));
    const Lanes reach = {ZONE_REACH, ZONE_REACH};
    position = lanes_clamp(position, -reach, reach);
    Whole whole = __builtin_convertvector(position + reach, Whole);
    Spot spot;
    memcpy(&spot, &whole, sizeof spot);
    return spot;
}

// All that a box covers on its way between two centres.
static inline Zone zone_along(Lanes from, Lanes to, Lanes half) {
    return (Zone){spot_at(lanes_lesser(from, to) - half), spot_at(lanes_greater(from, to) + half)};
}

static inline Zone zone_of(Box box) {
    return (Zone){spot_at((Lanes){box.left, box.top}), spot_at((Lanes){box.right, box.bottom})};
}

// 0 unless `a` is right of `b` or below it. One subtraction does both, as no pixel needs 32 bits.
static inline uint64_t spot_past(Spot a, Spot b) {
    uint64_t first, second;
    memcpy(&first, &a, sizeof first);
    memcpy(&second, &b, sizeof second);
    return (second - first) & 0x8000000080000000U;
}

static inline bool zones_overlap(const Zone *a, const Zone *b) {
    return !(spot_past(a->low, b->high) | spot_past(b->low, a->high));
}
