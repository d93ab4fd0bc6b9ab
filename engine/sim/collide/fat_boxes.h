// Most bodies go on as they were going, so the broad phase need not run in every tick. Each body
// gets a fat box round where it is heading, and while it stays inside, it can meet only those whose
// fat boxes overlap its own. One that strays, or is new, gets a new fat box. Fat boxes are only a
// guess: they change how long it takes to find the pairs, and never which are found.
#pragma once

#include "sim/collide/broad.h"

typedef struct World World;

// What is inside a fat box. Once its body has left or gone, `tick` falls behind.
typedef struct {
    Zone zone;     // of its move
    uint32_t body; // an index
    uint32_t tick; // which may wrap
} Occupant;

typedef struct {
    ARRAY(Zone) all; // the first holds nothing, and is that of a body with none
    ARRAY(Occupant) occupants;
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

// Call it before the bodies move. If it is true, each that takes part in hits must then report.
bool fat_boxes_expect(World *world);

static inline void fat_boxes_report(FatBoxes *fat_boxes, uint32_t fat_box, Occupant occupant) {
    if (zone_holds(&fat_boxes->all.items[fat_box], &occupant.zone))
        fat_boxes->occupants.items[fat_box] = occupant;
    else
        fat_boxes->strays.items[fat_boxes->strays.count++] = occupant.body;
}

// Fills `pairs` with the bodies whose moves have overlapping zones. False if fat boxes cannot tell.
bool fat_boxes_find_pairs(World *world, Keys *pairs);
