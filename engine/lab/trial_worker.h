// How every bot would fare in a game as it stands, worked out in the background. A few rounds come
// first, so that the answer keeps up with a slider, and many more while the game is left alone.
#pragma once

#include "lab/trial.h"

enum { WORKER_MAX_SCORE = 100 };

typedef struct {
    Trial trials[SKILL_COUNT];
    InputLog data;
    uint64_t version; // of the game that it is about
    size_t stage;
} TrialResults;

void trial_results_free(TrialResults *results);

typedef struct TrialWorker TrialWorker;

// With no threads, each poll does a few milliseconds of the work itself.
TrialWorker *trial_worker_create(unsigned threads);
void trial_worker_free(TrialWorker *worker);
// Call it every frame; it never waits. `version` must change whenever the game or the metric
// does, and is not 0. Gives newer results if they are ready, which the caller frees, or NULL.
TrialResults *trial_worker_poll(TrialWorker *worker, const Game *game, const Metric *metric,
                                uint64_t version);
bool trial_worker_is_busy(const TrialWorker *worker);
