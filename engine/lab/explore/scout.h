// A scout has a game of its own. It follows ways in it, and notes what it sights.
#pragma once

#include "lab/explore/habits.h"
#include "lab/explore/things.h"

// How long the game has to notice that the player has left the world.
#define LEAK_MS 3000

// What a scout knows of the way so far, beyond what the game itself holds.
typedef struct {
    Things things;
    size_t state, map;
    Hash cell; // with the progress, at the last observation
    Tick sighted_at;
    Tick left_at;    // the world, or NEVER while it is inside
    Location inside; // where it last was within the map
    bool strayed;    // over the edge of the map or the screen, and it has not been back
    bool arriving;
} Trail;

// A point on a way, to come back to. It restores only into the scout that saved it.
typedef struct {
    Snapshot snapshot;
    Trail trail;
} Bookmark;

// The player after one tick.
typedef struct {
    Location location;
    Vector speed;
    Hash scene; // the state, the map, the round and the progress
    bool standing;
} Footstep;

typedef ARRAY(Footstep) Footsteps;

typedef struct {
    Game *game;
    const World *world;
    const Habits *habits;
    Trail trail;
    Observations observations; // the caller empties these
    Error error;               // of the last SIGHTED_ERROR
} Scout;

typedef enum { WALK_GOING, WALK_ENDED, WALK_FOUND, WALK_FAILED } WalkStatus;

// A stretch of a way, from wherever the scout is.
typedef struct {
    const Move *moves;
    size_t count;
    Tick until;
    Tick at_most;         // if it is later, the walk goes on for as long as the player is outside
    bool sights_cells;    // which costs calls into the script
    Hash wanted;          // the key of a observation to stop at, or 0
    Footsteps *footsteps; // one for each tick from 0; may be NULL
} Walk;

// The game must be at tick 0. The scout takes it over.
void scout_open(Scout *scout, Game *game, const Habits *habits);
void scout_close(Scout *scout);
// WALK_GOING means that the deadline came first, and that it should be called again.
WalkStatus scout_walk(Scout *scout, const Walk *walk, double deadline);
Walk walk_along(const Way *way, Tick until);
double scout_cell_size(const Scout *scout, size_t map);

void scout_save(const Scout *scout, Bookmark *bookmark);
void scout_restore(Scout *scout, const Bookmark *bookmark);
// Apart from its snapshot, which shares its memory with the game's others.
size_t bookmark_bytes(const Bookmark *bookmark);
void bookmark_free(Bookmark *bookmark);
