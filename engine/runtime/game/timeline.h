// A game's past: every input, and a snapshot now and then. Any tick is reached by restoring the
// keyframe before it and replaying the inputs since. Keyframes thin out as they age.
#pragma once

#include "runtime/game/game.h"

#define TIMELINE_MEMORY_LIMIT (64 * MEBIBYTE)
enum { TIMELINE_SECONDS = 600, MAX_KEYFRAMES = 32 };

typedef struct {
    Tick tick;
    size_t next_input; // the first in the log that it does not include
    int64_t effort;    // the world's
    Snapshot snapshot;
} Keyframe;

typedef enum { MARK_PRESS, MARK_POINT, MARK_CHANGE, MARK_ROUND_START, MARK_ROUND_END } MarkKind;

typedef struct {
    Tick tick;
    MarkKind kind;
} Mark;

// What a tick's marks are told from.
typedef struct {
    double score;
    int64_t round;
    bool in_round;
} Standing;

// Zeroed, it remembers nothing.
typedef struct {
    InputLog log;
    Keyframe keyframes[MAX_KEYFRAMES]; // those past the count keep their memory for use again
    size_t keyframe_count;
    ARRAY(Mark) marks;
    Tick head;         // the last tick played
    Tick marked;       // the last whose marks are known
    Standing standing; // after the last tick that the game had
    size_t cursor;     // the first input that the game has not had
    bool keeps_log;    // from the very start, for a recording
    bool rewinds;
} Timeline;

// Starts keeping keyframes and marks, from where the game is.
void timeline_allow_rewinds(Timeline *timeline, const Game *game);
// The earliest tick that can be reached.
Tick timeline_start(const Timeline *timeline);
// The last mark of that kind at or before `tick`, or NULL.
const Mark *timeline_find_mark(const Timeline *timeline, MarkKind kind, Tick tick);

// Notes an input that the game has just had. There must be no future.
void timeline_add(Timeline *timeline, const Game *game, const Input *input);
// Gives the game any logged inputs of its next tick, and steps it.
bool timeline_step(Timeline *timeline, Game *game, Error *error);
// Gives any game what the player did in that tick, and leaves the timeline as it is.
bool timeline_give_presses(const Timeline *timeline, Tick tick, Game *game, Error *error);
// The game ends up as it was just before the next tick's first press.
bool timeline_seek(Timeline *timeline, Game *game, Tick tick, Error *error);
// Forgets everything after the point that the game is at.
void timeline_cut(Timeline *timeline, const Game *game);
void timeline_free(Timeline *timeline);
