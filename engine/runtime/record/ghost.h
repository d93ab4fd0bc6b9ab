// A ghost is where the player was in each tick of one round, and the course that it flew.
#pragma once

#include "runtime/game/game.h"
#include "runtime/record/recording.h"

// Zeroed, it is empty.
typedef struct {
    ARRAY(Vector) points; // with the round's scrolling added to x
    double score;
    Random course;

    int64_t round; // these are for ghost_follow
    Tick started;
    double first_scroll;
    Vector last_seen;
} Ghost;

enum { MAX_GHOST_TICKS = 200000 };

// Call it after each tick. It starts afresh with each round, and is cut back by a rewind.
bool ghost_follow(Ghost *ghost, Game *game, Error *error);
// The recording's best round.
bool ghost_of_recording(Ghost *ghost, const Recording *recording, Error *error);
bool ghost_write(const Ghost *ghost, const char *path, Error *error);
// It is left empty if there is none.
bool ghost_read(Ghost *ghost, const char *path, Error *error);
void ghost_free(Ghost *ghost);

// The body that a ghost shows, unless the script follows a table: the player, or else the first
// body. NULL if there is none.
const Body *ghost_body(const World *world);
