// What a search has found, as plain data that outlives it.
#pragma once

#include "lab/explore/archive.h"

// Its kind is that of the observation. OBSERVED_CELL is a place where the player gets stuck.
typedef struct {
    ObservationKind kind;
    Hash key;
    size_t index;
    Name name;
    Location location;
    bool reached;
    NodeId node; // of the trajectory there
    Tick tick;
    Error error;
} Finding;

typedef ARRAY(Finding) Findings;

typedef struct {
    size_t map;
    Rect area;
} ReachPatch;

typedef enum {
    SEARCH_GOING,
    SEARCH_AT_GOAL,
    SEARCH_SETTLED, // nothing new has turned up for a long while
    SEARCH_SPENT,   // its budget of ticks
    SEARCH_FULL,    // of places
    SEARCH_RUNAWAY, // each try at a handler that never returns would cost a second
    SEARCH_BROKEN,  // every try ends in an error, often before it has spent a tick
} SearchStatus;

typedef struct {
    SearchStatus status;
    Tick ticks; // of random play, which leaves out those that only replayed a trajectory
    size_t places;
    Findings findings; // the states and maps as declared, and the rest as they turned up
    size_t goal;       // among those, or NOT_FOUND if there is no goal
    ARRAY(ReachPatch)
    patches; // the cells that the player has been in during play, joined into rows
} Reach;

static inline bool reach_has_goal(const Reach *reach) {
    return reach->goal != NOT_FOUND && reach->findings.items[reach->goal].reached;
}

// Fails with the first error that the search ran into. A goal that was not found may lie behind it.
bool reach_met_no_error(const Reach *reach, Error *error);
// How many findings there are of a kind, or with `reached`, how many of those were.
size_t reach_count(const Reach *reach, ObservationKind kind, bool reached);
// "fly in pond", "the state finished", "stuck" and so on, for a list or a label.
Path finding_label(const Reach *reach, const Finding *finding);
// NULL if the game has no maps.
const char *reach_map_name(const Reach *reach, size_t map);
void reach_copy(Reach *copy, const Reach *reach);
// Replaces the patches of `rest` with what `whole` covers and `part` does not.
void reach_subtract(Reach *rest, const Reach *whole, const Reach *part);
void reach_free(Reach *reach);
