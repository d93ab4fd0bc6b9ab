// The pipe pool: a row of walls, each with one gap, that scrolls to the left. The pool decides when
// a pipe is needed; what it is like comes from the script, which the caller asks.
#pragma once

#include "sim/body/body.h"

// What the script's difficulty curve gives for one score.
typedef struct {
    double gap, speed, spacing;
} Difficulty;

typedef struct {
    int64_t id;
    double number; // the score that passing it should give
    double score;  // when it was placed
    double x, width;
    double gap_y, gap;
    double vy, min_y, max_y; // the gap's centre moves to and fro between these
    bool solid;
    AssetId sprite; // 0 is the pool's own
    Color color;
    double was_x, was_gap_y;
    Difficulty declared; // with its width: what the script asked for, before play changed it
    double declared_width;
} Pipe;

typedef enum { SCORE_WHEN_CLEARED, SCORE_AT_CENTRE, SCORE_ON_ENTERING } ScorePoint;

typedef struct {
    double width, first_x, count, speed_scale;
    bool moving, swept;
    uint8_t score_at;
    AssetId sprite;
    Color color;
} PipeOptions;

typedef struct {
    ARRAY(Pipe) all; // from left to right
    PipeOptions options;
    Difficulty difficulty;
    double difficulty_score; // the score that `difficulty` is for
    Difficulty before_edit;  // what the curve gave just before the last reload
    double scroll, was_scroll;
    double placed; // the number of the last pipe
    int64_t last_id;
} Pipes;

enum { MAX_PIPES = 1024 };

extern const FieldTable PIPE_FIELDS, PIPE_OPTION_FIELDS, DIFFICULTY_FIELDS;
extern const PipeOptions PIPE_DEFAULTS;

// What one tick does to a gap that moves.
static inline Motion pipe_sway(const Pipe *pipe, Motion gap) {
    gap.y += gap.vy;
    if (gap.vy > 0 ? gap.y > pipe->max_y : gap.y < pipe->min_y)
        return (Motion){gap.vy > 0 ? pipe->max_y : pipe->min_y, -gap.vy};
    return gap;
}

// What one tick does to a pipe.
static inline void pipe_advance(Pipe *pipe, double speed, bool moving) {
    pipe->was_x = pipe->x;
    pipe->was_gap_y = pipe->gap_y;
    pipe->x -= speed;
    if (pipe->vy == 0 || !moving)
        return;
    Motion gap = pipe_sway(pipe, (Motion){pipe->gap_y, pipe->vy});
    pipe->gap_y = gap.y;
    pipe->vy = gap.vy;
}

// How far the pipes move in a tick, as things stand.
double pipes_speed(const World *world);
Box pipe_upper_box(const Pipe *pipe);
Box pipe_lower_box(const Pipe *pipe);
Pipe *pipes_find(const World *world, int64_t id);
// The id of the last pipe that the body has already passed, or 0.
int64_t pipes_last_behind(const World *world, const Body *body);

void pipes_reset(World *world);
// Moves the pipes, and queues the hits and passes.
void pipes_move(World *world);
// Whether a pipe has left the screen, or one is needed, or the difficulty is out of date.
bool pipes_need_tending(const World *world);
// Drops the first pipe if it has left the screen, and gives its id, or 0.
int64_t pipes_retire(World *world);
// Adds a pipe at the present difficulty, with its gap in the middle. NULL if none is needed.
// Only those that a round is `starting` with may be in view.
Pipe *pipes_add(World *world, bool starting);
// After an edit: gives the pipe what the curve now says for the score that it was placed at.
void pipes_refit(World *world, size_t index, Difficulty difficulty);
Hash pipes_hash(Hash hash, const World *world);
