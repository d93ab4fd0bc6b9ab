// A sequence of inputs from tick 0: which actions are held, and from when. Messages and the manual
// call it a way.
#pragma once

#include "lab/bot/bot.h"

enum { MAX_MOVE_ACTIONS = 64 };

typedef struct {
    Tick after;    // it is made when this many ticks are complete
    uint64_t held; // a bit for each action
    Point pointer; // NAN leaves it where it is
} Move;

typedef ARRAY(Move) Moves;

typedef struct {
    Moves moves; // in order, and at most one a tick
    Tick end;
} Trajectory;

// Gives the inputs that turn the keys as they are into those of the move.
bool move_make(const Move *move, const World *world, InputSink sink, Error *error);

// The same for the trajectory's move of the coming tick, if it has one.
bool trajectory_make_move(const Trajectory *trajectory, const World *world, InputSink sink,
                          Error *error);
// The index of the first move that is made at `tick` or later.
size_t trajectory_find(const Trajectory *trajectory, Tick tick);
// What is held once the move of that tick, if any, has been made.
uint64_t trajectory_held(const Trajectory *trajectory, Tick tick);
// Adds a move that is no earlier than the last, unless it changes nothing.
void trajectory_add(Trajectory *trajectory, Move move);
void trajectory_copy(Trajectory *copy, const Trajectory *trajectory);
// A copy without the ticks from `from` up to `to`.
void trajectory_cut(Trajectory *copy, const Trajectory *trajectory, Tick from, Tick to);
void trajectory_free(Trajectory *trajectory);

// What random play may do.
typedef struct {
    uint64_t actions; // a bit for each
    uint64_t held;    // at the start
    bool points;
    Tick from, to;
} RandomPlay;

// Replaces the trajectory. Each action changes at its own rate, so some are held and others tapped.
void trajectory_randomise(Trajectory *trajectory, const RandomPlay *plan, const Rules *rules,
                          Random *random);
