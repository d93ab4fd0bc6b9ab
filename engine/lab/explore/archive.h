// The places that a search has been to, how to get back to each, and which to try next. It is kept
// three times over, and each takes a share of the tries:
//   cells      the quickest arrival in each cell, which pushes outward
//   variants   each kind of progress in a cell, which brings a key back to its door
//   leaders    the greatest gain in a cell, which collects. A tie may replace it, so it also drifts
//              in time and within the cell, which finds moving platforms and the last pixel of a
//              ledge
#pragma once

#include "lab/explore/observation.h"
#include "lab/explore/way.h"

typedef uint32_t NodeId;
#define NO_NODE UINT32_MAX

// The ways form a tree. Node 0 is tick 0, and each other goes on from its parent.
typedef struct {
    NodeId parent;
    uint32_t first_move, move_count; // some may lie outside its own ticks
    Tick end;
} WayNode;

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
    ARRAY(WayNode) nodes;
    Moves moves;
    ARRAY(ArchiveCell) cells;
    ARRAY(CellLink) links; // the steps from cell to cell that have been seen
    IndexTable cell_index, variant_index, link_index;
    ARRAY(Candidate) heaps[TIER_COUNT];
} Archive;

// One spell of random play that is being filed.
typedef struct {
    const Way *way;
    NodeId last; // the latest node on it, which is at first the one that it set out from
    uint32_t cell;
    uint32_t first_move; // in the archive, or UINT32_MAX until it is needed
    bool links;          // its steps are those of ordinary play
} Filing;

// With the first cell, which is tick 0.
void archive_open(Archive *archive);
void archive_free(Archive *archive);
bool archive_is_full(const Archive *archive);
// Gives the cell, and the node to go on from.
uint32_t archive_choose(Archive *archive, Tier tier, NodeId *node);
NodeId archive_node_at(Archive *archive, Filing *filing, Tick tick);
// True if it is a new cell or variant. With `drifts`, it replaces a leader that gained as much.
bool archive_file(Archive *archive, Filing *filing, const Observation *observation, bool drifts);
// Replaces `way`.
void archive_way(const Archive *archive, NodeId node, Way *way);
