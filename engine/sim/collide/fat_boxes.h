// Most bodies go on as they were going, so the broad phase need not run in every tick. Each body
// gets a fence round where it is heading, and while it stays inside, it can meet only those whose
// fences overlap its own. One that strays, or is new, gets a new fence. Fences are only a guess:
// they change how long it takes to find the pairs, and never which are found.
#pragma once

#include "sim/collide/broad.h"

typedef struct World World;

// What is inside a fence. Once its body has left or gone, `tick` falls behind.
typedef struct {
    Zone zone;     // of its move
    uint32_t body; // an index
    uint32_t tick; // which may wrap
} Tenant;

typedef struct {
    ARRAY(Zone) all; // the first holds nothing, and is that of a body with none
    ARRAY(Tenant) tenants;
    Keys neighbours;        // the pairs of fences that overlap, and whose layers meet
    ARRAY(Extent) added;    // since the rest were put up together, and sorted in Bodies.broad
    ARRAY(uint32_t) strays; // the bodies that are outside theirs in this tick
    int64_t budget;         // what adding may still cost before starting again is cheaper
    Tick lead;              // how many ticks ahead they reach
    Tick built, retry;      // when they were put up; when to try again after giving up
    bool standing;
} Fences;

// For when the layers may have changed.
static inline void fences_drop(Fences *fences) {
    fences->standing = false;
}

// Call it before the bodies move. If it is true, each that takes part in hits must then report.
bool fences_expect(World *world);

static inline void fences_report(Fences *fences, uint32_t fence, Tenant tenant) {
    if (zone_holds(&fences->all.items[fence], &tenant.zone))
        fences->tenants.items[fence] = tenant;
    else
        fences->strays.items[fences->strays.count++] = tenant.body;
}

// Fills `pairs` with the bodies whose moves have overlapping zones. False if fences cannot tell.
bool fences_find_pairs(World *world, Keys *pairs);
