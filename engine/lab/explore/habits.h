// What a little random play shows about a game, before it is explored.
#pragma once

#include "lab/explore/way.h"

enum { MAX_OWN_FIELDS = 64 };

typedef struct {
    Goal goal;
    bool has_rounds;
    bool points;           // the pointer matters
    double cell;           // the side of a cell, where there is no map
    uint64_t menu_actions; // those that always break off play, as a pause or a restart does
    uint64_t menu_states;  // where they lead; a bit for each of the first 64
    // The names of the player's own fields that change all the time, and so are no progress.
    Hash restless[MAX_OWN_FIELDS];
    size_t restless_count;
} Habits;

// Plays `game`. It fails if the game lacks what exploring needs, and says what to declare.
bool habits_learn(Habits *habits, Game *game, uint64_t seed, Error *error);
bool habits_is_menu(const Habits *habits, size_t state);
// Whether the game is being played, rather than at a title, a pause or an end.
bool habits_in_play(const Habits *habits, const World *world);
// Of the player's own fields, but for the restless ones. False if the game fails.
bool habits_hash_fields(const Habits *habits, Game *game, Hash *hash, Error *error);
