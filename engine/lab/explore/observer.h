// An observer plays trajectories in a game of its own, and lists what happens along them.
#pragma once

#include "lab/explore/things.h"
#include "lab/explore/traits.h"

// How long the game has to notice that the player has left the world.
#define LEAK_MS 3000

// What an observer knows of the trajectory so far, beyond what the game itself holds.
typedef struct {
    Things things;
    size_t state, map;
    Hash cell; // with the progress, at the last observation
    Tick observed_at;
    Tick left_at;    // the world, or NEVER while it is inside
    Location inside; // where it last was within the map
    bool strayed;    // over the edge of the map or the screen, and it has not been back
    bool arriving;
} Tracking;

// A point on a trajectory, to come back to. It restores only into the observer that saved it.
typedef struct {
    Snapshot snapshot;
    Tracking tracking;
} Checkpoint;

// The player after one tick.
typedef struct {
    Location location;
    Vector speed;
    Hash scene; // the state, the map, the round and the progress
    bool standing;
} PlayerSample;

typedef ARRAY(PlayerSample) PlayerSamples;

typedef struct {
    Game *game;
    const World *world;
    const GameTraits *traits;
    Tracking tracking;
    Observations observations; // the caller empties these
    Error error;               // of the last OBSERVED_ERROR
} Observer;

typedef enum { SEGMENT_GOING, SEGMENT_ENDED, SEGMENT_FOUND, SEGMENT_FAILED } SegmentStatus;

// The part of a trajectory to play next, from the tick that the observer is at.
typedef struct {
    const Move *moves;
    size_t count;
    Tick until;
    Tick at_most;           // if it is later, play goes on while the player is outside the world
    bool observes_cells;    // which costs calls into the script
    Hash wanted;            // the key of an observation to stop at, or 0
    PlayerSamples *samples; // one for each tick from 0; may be NULL
} Segment;

// The game must be at tick 0. The observer takes it over.
void observer_open(Observer *observer, Game *game, const GameTraits *traits);
void observer_close(Observer *observer);
// SEGMENT_GOING means that the deadline came first, and that it should be called again.
SegmentStatus observer_play(Observer *observer, const Segment *segment, double deadline);
Segment segment_until(const Trajectory *trajectory, Tick until);
double observer_cell_size(const Observer *observer, size_t map);

void observer_save(const Observer *observer, Checkpoint *checkpoint);
void observer_restore(Observer *observer, const Checkpoint *checkpoint);
// Apart from its snapshot, which shares its memory with the game's others.
size_t checkpoint_bytes(const Checkpoint *checkpoint);
void checkpoint_free(Checkpoint *checkpoint);
