// How forgiving a trajectory is. Each jump is replayed with its press one tick later, then two, and
// then earlier, until the player no longer lands in the same place. The other presses stay as they
// are, so this is a player who does not steer to make up for it.
#pragma once

#include "lab/explore/observer.h"

// A jump that still lands with its press this much earlier or later is not followed further.
#define MOST_SLIP_MS 250

typedef struct {
    Tick press, landing; // when the move is made, and when it has come down or got somewhere
    size_t action;
    Tick early, late; // by how many ticks the press can slip
    Location from;
    Vector first, last; // where the player is at the earliest press that works, and at the latest
    double slack_ms;
    bool open_ended; // so it has at least that much
} Jump;

typedef ARRAY(Jump) Jumps;

// The share of tries that fail, for a person who aims at the middle with that timing error.
double jump_risk(const Jump *jump, double error_ms);
// The one with the least slack, or NULL.
const Jump *jumps_hardest(const Jumps *jumps);

typedef struct {
    Observer *observer;
    const Trajectory *trajectory;
    const PlayerSamples *samples;
    Jumps jumps;
    size_t next; // of the jumps
    Tick slip;   // the next to try
    bool ready;  // `base` is just before that jump
    Checkpoint base;
    Trajectory attempt;
    PlayerSamples attempt_samples;
} SlackGauge;

// The trajectory and its samples, which lead from the checkpoint at tick 0, must outlive it.
void slack_begin(SlackGauge *gauge, Observer *observer, const Checkpoint *start,
                 const Trajectory *trajectory, const PlayerSamples *samples);
// True once every jump has been measured.
bool slack_work(SlackGauge *gauge, double deadline);
void slack_free(SlackGauge *gauge);
