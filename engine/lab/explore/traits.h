// What a little random play shows about a game, before it is explored.
#pragma once

#include "lab/explore/trajectory.h"

enum { MAX_OWN_FIELDS = 64 };

typedef struct {
    Goal goal;
    bool has_rounds;
    bool points;           // the pointer matters
    double cell;           // the side of a cell, where there is no map
    uint64_t menu_actions; // those that always break off play, as a pause or a restart does
    uint64_t menu_states;  // where they lead; a bit for each of the first 64
    // The names of the player's own fields that change all the time, and so are no progress.
    Hash volatile_fields[MAX_OWN_FIELDS];
    size_t volatile_count;
} GameTraits;

// Plays `game`. It fails if the game lacks what exploring needs, and says what to declare.
bool traits_learn(GameTraits *traits, Game *game, uint64_t seed, Error *error);
bool traits_is_menu(const GameTraits *traits, size_t state);
// Whether the game is being played, rather than at a title, a pause or an end.
bool traits_in_play(const GameTraits *traits, const World *world);
// Of the player's own fields, but for the volatile ones. False if the game fails.
bool traits_hash_fields(const GameTraits *traits, Game *game, Hash *hash, Error *error);
