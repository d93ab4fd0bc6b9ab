// A game's past: every input, and a snapshot now and then. Any tick is reached by restoring the
// keyframe before it and replaying the inputs since. Past the memory cap, keyframes thin out.
#pragma once

#include "runtime/game.h"

#define TIMELINE_MEMORY_LIMIT (64 * MEBIBYTE)

typedef struct {
    Tick tick;
    size_t next_input; // the first in the log that it does not include
    Snapshot snapshot;
} Keyframe;

typedef enum { MARK_PRESS, MARK_POINT, MARK_CHANGE, MARK_ROUND_START, MARK_ROUND_END } MarkKind;

typedef struct {
    Tick tick;
    MarkKind kind;
} Mark;

typedef struct {
    InputLog log;
    ARRAY(Keyframe) keyframes;
    ARRAY(Snapshot) spares; // memory to use again, so that steady play allocates none
    ARRAY(Mark) marks;
    Tick head;      // the last tick played
    size_t cursor;  // the first input that the game has not had
    bool keeps_log; // from the very start, for a recording
} Timeline;

// The earliest tick that can be reached.
Tick timeline_start(const Timeline *timeline);
// Call it between ticks. It takes a keyframe if one is due, or `now`.
void timeline_keep(Timeline *timeline, const Game *game, bool now);
void timeline_mark(Timeline *timeline, Tick tick, MarkKind kind);
// The last mark of that kind at or before `tick`, or NULL.
const Mark *timeline_find_mark(const Timeline *timeline, MarkKind kind, Tick tick);
// Gives the game the logged inputs of its next tick, and steps it.
bool timeline_replay_tick(Timeline *timeline, Game *game, Error *error);
// Silently. The game ends up as it was just before the next tick's first press.
bool timeline_seek(Timeline *timeline, Game *game, Tick tick, Error *error);
// Forgets everything after the point that the game is at.
void timeline_cut(Timeline *timeline, const Game *game);
void timeline_free(Timeline *timeline);
