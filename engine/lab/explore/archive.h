// The cells that a search has visited, a trajectory to each, and which to try next. There are three
// queues, and each gets a share of the rollouts:
//   cells      the quickest arrival in each cell, so that the search spreads outward
//   variants   each kind of progress in a cell, so that a key is carried back to its door
//   leaders    the arrival with the greatest gain, so that things are collected. A tie may replace
//              it, which varies its time and position, to find moving platforms and ledges' ends
#pragma once

#include "lab/explore/observation.h"
#include "lab/explore/trajectory.h"

typedef uint32_t NodeId;
#define NO_NODE UINT32_MAX

// The trajectories form a tree. Node 0 is tick 0, and each other goes on from its parent.
typedef struct {
    NodeId parent;
    uint32_t first_move, move_count; // some may lie outside its own ticks
    Tick end;
} TrajectoryNode;

// From hashes to indices. Zeroed, it is empty.
typedef struct {
    struct IndexSlot *slots;
    size_t count, capacity;
} IndexTable;

// The index that the key has, after giving it `fresh` if it had none.
uint32_t index_table_put(IndexTable *table, Hash key, uint32_t fresh);
void index_table_free(IndexTable *table);

typedef enum { TIER_CELLS, TIER_VARIANTS, TIER_LEADERS, TIER_COUNT } Tier;

typedef struct {
    Hash key, progress;
    Location location;
    NodeId node, leader;
    double gain;      // the leader's
    uint32_t tries;   // from `node`
    uint32_t leaders; // how many it has had that gained more than the last
    uint32_t state;
    bool in_play, at_rest;
    bool safe; // play arrives here, or has gone from here to another state or map
} ArchiveCell;

// A place that waits to be tried. The least cost comes first.
typedef struct {
    uint32_t cost, cell;
    uint32_t detail; // a variant's node, or which of the cell's leaders it is
} Candidate;

typedef struct {
    uint32_t from, to;
} CellLink;

typedef struct {
    ARRAY(TrajectoryNode) nodes;
    Moves moves;
    ARRAY(ArchiveCell) cells;
    ARRAY(CellLink) links; // the steps from cell to cell that have been seen
    IndexTable cell_index, variant_index, link_index;
    ARRAY(Candidate) heaps[TIER_COUNT];
} Archive;

// How far one rollout has been added to the archive.
typedef struct {
    const Trajectory *trajectory;
    NodeId last; // the latest node on it, which is at first the one that it set out from
    uint32_t cell;
    uint32_t first_move; // in the archive, or UINT32_MAX until it is needed
    bool links;          // its steps are those of ordinary play
} ArchiveCursor;

// With the first cell, which is tick 0.
void archive_open(Archive *archive);
void archive_free(Archive *archive);
bool archive_is_full(const Archive *archive);
// Gives the cell, and the node to go on from.
uint32_t archive_choose(Archive *archive, Tier tier, NodeId *node);
NodeId archive_node_at(Archive *archive, ArchiveCursor *cursor, Tick tick);
// True if it is a new cell or variant. With `drifts`, it replaces a leader that gained as much.
bool archive_add(Archive *archive, ArchiveCursor *cursor, const Observation *observation,
                 bool drifts);
// Replaces `trajectory`.
void archive_trajectory(const Archive *archive, NodeId node, Trajectory *trajectory);
