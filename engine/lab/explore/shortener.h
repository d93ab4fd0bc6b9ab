// Random play wanders. This tries cuts in a trajectory, and keeps each one after which it still
// leads to its finding. The effort is counted in ticks, so the result is always the same.
#pragma once

#include "lab/explore/observer.h"
#include "lab/explore/reach.h"

typedef struct {
    Observer *observer;
    const Checkpoint *start;
    Hash wanted;
    bool observes_cells;
    Trajectory trajectory, attempt;
    PlayerSamples samples, attempt_samples;
    Checkpoint base; // on the trajectory, at the cursor
    size_t pass;
    Tick cursor, base_tick, budget;
    unsigned edit; // which to try next at the cursor
    enum { SHORTENER_CHOOSING, SHORTENER_ADVANCING, SHORTENER_TRYING, SHORTENER_DONE } phase;
} Shortener;

// It takes over the trajectory, which leads from the checkpoint, at tick 0, to the finding.
void shortener_begin(Shortener *shortener, Observer *observer, const Checkpoint *start,
                     const Finding *finding, Trajectory trajectory);
// True once it is done. Its `trajectory` is good at any time.
bool shortener_work(Shortener *shortener, double deadline);
void shortener_free(Shortener *shortener);
