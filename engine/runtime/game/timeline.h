// A game's past: every input, and a snapshot now and then. Any tick is reached by restoring the
// keyframe before it and replaying the inputs since. The more time ticks take, the more often a
// keyframe is saved. When memory runs short they thin out, least of all near the tick that is
// shown.
#pragma once

#include "runtime/game/game.h"

#define TIMELINE_MEMORY_LIMIT (64 * MEBIBYTE)
enum { TIMELINE_SECONDS = 600, MAX_KEYFRAMES = 256 };

// The play between one keyframe and the next.
typedef struct {
    double seconds; // that it takes
    bool thinned;   // it has lost keyframes
} PlaySpan;

typedef struct {
    Tick tick;
    size_t next_input; // the first in the log that it does not include
    PlaySpan before;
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
    Tick shown;        // the last that was played or sought
    Tick fixed;        // what came before it must not be undone
    PlaySpan pending;  // from the keyframe before the game to where it is
    Tick marked;       // the last whose marks are known
    Standing standing; // after the last tick that the game had
    size_t cursor;     // the first input that the game has not had
    bool keeps_log;    // from the very start, for a recording
    bool rewinds;
} Timeline;

// Starts keeping keyframes and marks, from where the game is.
void timeline_allow_rewinds(Timeline *timeline, Game *game);
// The earliest tick that can be reached.
Tick timeline_start(const Timeline *timeline);
// The same, or later if the past has been fixed.
Tick timeline_earliest(const Timeline *timeline);
// The last mark of that kind at or before `tick`, or NULL.
const Mark *timeline_find_mark(const Timeline *timeline, MarkKind kind, Tick tick);

// Notes an input that the game has just had. There must be no future.
void timeline_add(Timeline *timeline, const Game *game, const Input *input);
// Notes the time that inputs took, since a seek will have to spend it again.
void timeline_charge(Timeline *timeline, double seconds);
// Gives the game any logged inputs of its next tick, and steps it.
bool timeline_step(Timeline *timeline, Game *game, Error *error);
// The game ends up as it was just before the next tick's first press.
bool timeline_seek(Timeline *timeline, Game *game, Tick tick, Error *error);
// Forgets everything after the point that the game is at.
void timeline_cut(Timeline *timeline, const Game *game);
void timeline_free(Timeline *timeline);

// Whether keyframes are missing just before the tick that is shown, where the next seek may go.
bool timeline_has_gap(const Timeline *timeline, const Game *game);
// Saves one of them. This moves the game, so do it in a preview.
void timeline_fill_gap(Timeline *timeline, Game *game);

// For previews: these move the game, and leave the timeline as it is.

// Goes to the last keyframe at or before `tick`.
void timeline_restore(const Timeline *timeline, Game *game, Tick tick);
// The two halves of the game's next tick: the changes that came first, and then all the rest.
bool timeline_replay_changes(const Timeline *timeline, Game *game, Error *error);
bool timeline_replay_rest(const Timeline *timeline, Game *game, Error *error);
// Steps it with only what the player did in its next tick, whatever values it has.
bool timeline_replay_presses(const Timeline *timeline, Game *game, Error *error);

// Where a round can be played again from, so that it is set up under other values.
typedef struct {
    Tick tick;
    bool restarts; // the game must then be restarted
} RoundStart;

RoundStart timeline_round_start(const Timeline *timeline, const World *world);
