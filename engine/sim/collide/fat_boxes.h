// Most bodies go on as they were going, so the broad phase need not run in every tick. Each body
// gets a fat box round where it is heading, and while it stays inside, it can meet only those whose
// fat boxes overlap its own. One that strays, or is new, gets a new fat box. Fat boxes are only a
// guess: they change how long it takes to find the pairs, and never which are found.
#pragma once

#include "sim/collide/broad.h"

typedef struct World World;

// A box in floats, as minus its left, minus its top, its right and its bottom, so that one
// instruction compares all four edges. Boxes that overlap have bounds that do.
typedef Floats4 Bounds;

// All that a box covers on its way between two centres.
static inline Bounds bounds_along(Lanes from, Lanes to, Lanes half) {
    return floats4_of(half - lanes_lesser(from, to), lanes_greater(from, to) + half);
}

typedef struct {
    ARRAY(Bounds) all;      // the first is not used, since 0 is the fat box of a body with none
    ARRAY(Bounds) moves;    // the last of the body in each
    Keys occupants;         // the tick of that move, which may wrap, and the body's index
    Keys neighbours;        // the pairs of fat boxes that overlap, and whose layers meet
    ARRAY(Extent) added;    // since the rest were built together, and sorted in Bodies.broad
    ARRAY(uint32_t) strays; // the bodies that are outside theirs in this tick
    int64_t budget;         // what adding may still cost before starting again is cheaper
    Tick lead;              // how many ticks ahead they reach
    Tick built, retry;      // when they were built; when to try again after giving up
    bool standing;
} FatBoxes;

// For when the layers may have changed.
static inline void fat_boxes_drop(FatBoxes *fat_boxes) {
    fat_boxes->standing = false;
}

// What the loop over the bodies needs of them, to be kept in registers.
typedef struct {
    const Bounds *all; // NULL if they are not standing
    Bounds *moves;
    uint64_t *occupants, tick;
} FatBoxView;

// Call it before the bodies move. If they are standing, each body that takes part in hits must then
// be kept by its fat box, or be added to `strays`.
FatBoxView fat_boxes_expect(World *world);

static inline bool fat_box_keep(FatBoxView view, uint32_t fat_box, Bounds move, size_t body) {
    if (!LIKELY(sign_bits(move > view.all[fat_box]) == 0))
        return false;
    view.moves[fat_box] = move;
    view.occupants[fat_box] = view.tick + body;
    return true;
}

// Fills `pairs` with the bodies whose moves have overlapping bounds. False if fat boxes cannot
// tell.
bool fat_boxes_find_pairs(World *world, Keys *pairs);
