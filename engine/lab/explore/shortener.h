// Random play wanders. This cuts what it can out of a way, and keeps each cut after which the way
// still leads to its finding. Its effort is counted in ticks, so the result is always the same.
#pragma once

#include "lab/explore/reach.h"
#include "lab/explore/scout.h"

typedef struct {
    Scout *scout;
    const Bookmark *start;
    Hash wanted;
    bool sights_cells;
    Way way, attempt;
    Footsteps steps, attempt_steps;
    Bookmark base; // on the way, at the cursor
    size_t pass;
    Tick cursor, base_tick, budget;
    unsigned edit; // which to try next at the cursor
    enum { SHORTENER_CHOOSING, SHORTENER_ADVANCING, SHORTENER_TRYING, SHORTENER_DONE } phase;
} Shortener;

// It takes over the way, which leads from the bookmark, at tick 0, to the finding.
void shortener_begin(Shortener *shortener, Scout *scout, const Bookmark *start,
                     const Finding *finding, Way way);
// True once it is done. Its `way` is good at any time.
bool shortener_work(Shortener *shortener, double deadline);
void shortener_free(Shortener *shortener);
