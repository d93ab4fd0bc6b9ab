// A way through a game from tick 0: which actions are held, and from when.
#pragma once

#include "lab/bot/bot.h"

enum { MAX_WAY_ACTIONS = 64 };

typedef struct {
    Tick after;    // it is made when this many ticks are complete
    uint64_t held; // a bit for each action
    Point pointer; // NAN leaves it where it is
} Move;

typedef ARRAY(Move) Moves;

typedef struct {
    Moves moves; // in order, and at most one a tick
    Tick end;
} Way;

// Gives the inputs that turn the keys as they are into those of the move.
bool move_make(const Move *move, const World *world, Door door, Error *error);

// The same for the way's move of the coming tick, if it has one.
bool way_make_move(const Way *way, const World *world, Door door, Error *error);
// The index of the first move that is made at `tick` or later.
size_t way_find(const Way *way, Tick tick);
// What is held once the move of that tick, if any, has been made.
uint64_t way_held(const Way *way, Tick tick);
// Adds a move that is no earlier than the last, unless it changes nothing.
void way_add(Way *way, Move move);
void way_copy(Way *copy, const Way *way);
// A copy without the ticks from `from` up to `to`.
void way_cut(Way *copy, const Way *way, Tick from, Tick to);
void way_free(Way *way);

// What random play may do.
typedef struct {
    uint64_t actions; // a bit for each
    uint64_t held;    // at the start
    bool points;
    Tick from, to;
} Improvisation;

// Replaces the way. Each action gets a pace of its own, so that some are held while others tap.
void way_improvise(Way *way, const Improvisation *plan, const Rules *rules, Random *random);
