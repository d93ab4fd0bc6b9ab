// A rollout goes back to a node of the archive, and plays at random from there. Each thread has a
// runner for them. A snapshot restores only into its own game, so each runner keeps its own cache
// of checkpoints, and replays the trajectory from the nearest.
#pragma once

#include "lab/explore/archive.h"
#include "lab/explore/observer.h"

// Where it starts, and then what came of it.
typedef struct {
    NodeId node;
    uint32_t cell;
    uint64_t seed;
    bool uses_menus;

    Trajectory trajectory;
    Observations observations;
    Tick ticks;
    bool failed;
    Error error;  // if it failed
    bool runaway; // it failed, and took long to stop
} Rollout;

typedef struct {
    NodeId node;
    bool used; // since the clock's hand last passed
    Checkpoint checkpoint;
} CachedNode;

typedef struct {
    Observer observer;
    const Archive *archive;
    size_t memory; // the most that the cache may take

    Checkpoint start;
    ARRAY(CachedNode) cache;
    ARRAY(uint32_t) cache_index; // by node, plus 1
    size_t hand, bytes;

    Rollout *rollout;        // that is under way, or NULL
    ARRAY(NodeId) to_replay; // the nodes that lead to its start, the next one last
    Tick cached_at;
    bool at_random;
} RolloutRunner;

// Its observer must be open, and at tick 0.
void runner_open(RolloutRunner *runner, const Archive *archive, size_t memory);
void runner_close(RolloutRunner *runner);
void runner_begin(RolloutRunner *runner, Rollout *rollout);
// Works on its rollout until that is over, or the deadline comes.
void runner_work(RolloutRunner *runner, double deadline);
