// What is noticed along a trajectory.
#pragma once

#include "lab/bot/referee.h"

typedef enum {
    OBSERVED_STATE,
    OBSERVED_MAP,
    OBSERVED_THING, // a pickup, an exit or another body that the player can touch
    OBSERVED_GOAL,
    OBSERVED_ERROR,
    OBSERVED_LEAK, // the player left the world, and the game did nothing about it
    OBSERVED_CELL, // the player is in another cell, or has made progress
} ObservationKind;

typedef struct {
    ObservationKind kind;
    Hash key;     // the same whenever the same thing is observed
    size_t index; // of the state, the map, or the thing's kind
    Tick tick;
    Location location;
    bool reached; // a thing is also observed when it appears

    // For a cell.
    Hash progress; // what may unlock new places: scarce things taken, and the player's fields
    double gain;   // the score, and how many things have been taken
    bool in_play;
    bool at_rest;  // on the floor, or in a game with no gravity
    bool arriving; // it has not been at rest since it came to this map or state
} Observation;

typedef ARRAY(Observation) Observations;

static inline Hash observation_key(ObservationKind kind, uint64_t what) {
    return hash_integer(hash_integer(HASH_START, kind), what);
}
