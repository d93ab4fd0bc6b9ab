// Works out in the background what can be reached in a game as it stands, and how.
#pragma once

#include "lab/explore/route.h"

// What the worker has to show. It changes only within a poll.
typedef struct {
    uint64_t version; // of the game that it is about, or 0
    Reach reach;
    Reach lost;  // only the patches: what the last finished search reached, and this one has not
    bool failed; // so there is nothing but the error
    Error error;
    const Route *to_goal; // finished, or NULL
} ReachView;

typedef struct ReachWorker ReachWorker;

// With no threads, each poll does a few milliseconds of the work itself.
ReachWorker *reach_worker_create(unsigned threads);
void reach_worker_free(ReachWorker *worker);
// Call it every frame; it never waits. `version` must change whenever the game does, and is not 0.
// True if the view has changed.
bool reach_worker_poll(ReachWorker *worker, const Game *game, uint64_t version);
const ReachView *reach_worker_view(const ReachWorker *worker);

// Asks for the trajectory to a finding of the view, or if that was not reached, to the nearest
// place.
void reach_worker_ask(ReachWorker *worker, const Finding *finding);
bool reach_worker_is_asked(const ReachWorker *worker);
// True once, when that trajectory is ready. It then replaces `trajectory`.
bool reach_worker_answer(ReachWorker *worker, Trajectory *trajectory);
