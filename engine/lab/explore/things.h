// Keeps track of the bodies that a level begins with, and of which the player has touched, taken or
// pushed. Those that are spawned in the middle of play, such as shots, are passed over.
#pragma once

#include "lab/explore/observation.h"

typedef struct {
    BodyId id;
    Hash key;
    size_t kind;
    Vector home;
    Box box;      // where it last was
    bool listed;  // reaching it is worth reporting
    bool at_home; // it has never moved, and is at least a tick old
    Tick admitted;
} Thing;

// Zeroed, it has yet to look at a world.
typedef struct {
    ARRAY(Thing) waiting; // by id
    ARRAY(Hash) taken;    // in this round
    Hash progress;        // of the scarce ones among them, such as keys and doors
    uint64_t plenty;      // a bit for each kind that is not scarce, by its index modulo 64
    Box player;
    size_t map, state;
    int64_t round, first_round;
    BodyId last_id;
} Things;

// Whether a marker of that kind is a thing to reach.
bool kind_is_thing(const Rules *rules, size_t kind);
// A body that a map puts in place, from a marker or an object.
typedef struct {
    size_t kind;
    Vector at;
} Placing;

size_t map_placing_count(const Map *map);
Placing map_placing(const Map *map, size_t index);
// Call it after every tick.
void things_follow(Things *things, const World *world, Observations *observations);
void things_copy(Things *copy, const Things *things);
void things_free(Things *things);
