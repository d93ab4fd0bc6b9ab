// One thread's part of a search: it goes back to a place, and plays at random from there. A
// snapshot restores only into its own game, so each rover keeps its own, and replays the way from
// the nearest.
#pragma once

#include "lab/explore/archive.h"
#include "lab/explore/scout.h"

// A spell of random play, and what came of it.
typedef struct {
    NodeId node;
    uint32_t cell;
    uint64_t seed;
    bool uses_menus;

    Way way;
    Observations observations;
    Tick ticks;
    Error error;  // of a SIGHTED_ERROR
    bool runaway; // which took long to stop
} Sortie;

typedef struct {
    NodeId node;
    bool used; // since the hand last passed
    Bookmark bookmark;
} Camp;

typedef struct {
    Scout scout;
    const Archive *archive;
    size_t memory; // for the camps

    Bookmark start;
    ARRAY(Camp) camps;
    ARRAY(uint32_t) camp_of; // by node, plus 1
    size_t hand, bytes;

    Sortie *sortie;      // that is under way, or NULL
    ARRAY(NodeId) route; // what is left of the way back, from its end
    Tick camped_at;
    bool roaming;
} Rover;

// Its scout must be open, and at tick 0.
void rover_open(Rover *rover, const Archive *archive, size_t memory);
void rover_close(Rover *rover);
void rover_set_out(Rover *rover, Sortie *sortie);
// Works on its sortie until that is over, or the deadline comes.
void rover_work(Rover *rover, double deadline);
