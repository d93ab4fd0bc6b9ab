#include "lab/explore/shortener.h"

#include "base/os/system.h"

#include <math.h>

enum { LEAST_BUDGET = 30000, BUDGET_PER_TICK = 200, MOST_BUDGET = 400000, LONGEST_LOOP = 4000 };

typedef enum { EDIT_LOOP, EDIT_CUT, EDIT_RELEASE, EDIT_STEADY } EditKind;

// The edits that gain most for their cost come first, since the budget may run out.
static const struct {
    EditKind kind;
    Tick size;
} PASSES[] = {{EDIT_LOOP, 4},    {EDIT_CUT, 64},    {EDIT_CUT, 16},   {EDIT_STEADY, 1},
              {EDIT_RELEASE, 1}, {EDIT_LOOP, 1},    {EDIT_CUT, 4},    {EDIT_STEADY, 1},
              {EDIT_CUT, 1},     {EDIT_RELEASE, 1}, {EDIT_STEADY, 1}, {EDIT_CUT, 1}};

static bool are_alike(const PlayerSample *a, const PlayerSample *b) {
    Vector apart = vector_minus(a->location.at, b->location.at),
           slip = vector_minus(a->speed, b->speed);
    return a->location.map == b->location.map && a->standing == b->standing &&
           vector_dot(apart, apart) < 2 && fabs(slip.y) < 0.1;
}

// From the cursor to the last time that the player was in the same spot.
static bool cut_loop(Shortener *shortener, Tick least) {
    const PlayerSample *samples = shortener->samples.items;
    Tick from = shortener->cursor, last = (Tick)shortener->samples.count - 1;
    for (Tick to = last < from + LONGEST_LOOP ? last : from + LONGEST_LOOP; to >= from + least;
         to--) {
        if (are_alike(&samples[from], &samples[to])) {
            trajectory_cut(&shortener->attempt, &shortener->trajectory, from, to);
            return true;
        }
    }
    return false;
}

// Undoes a change that one action makes at the cursor, up to that action's next change.
static bool undo_change(Shortener *shortener, uint64_t action, bool presses) {
    const Trajectory *trajectory = &shortener->trajectory;
    uint64_t now = trajectory_held(trajectory, shortener->cursor) & action;
    if (now == (trajectory_held(trajectory, shortener->cursor - 1) & action) ||
        (now != 0) != presses)
        return false;
    shortener->attempt.moves.count = 0;
    shortener->attempt.end = trajectory->end;
    bool undoing = true;
    for (size_t i = 0; i < trajectory->moves.count; i++) {
        Move move = trajectory->moves.items[i];
        if (move.after >= shortener->cursor && (undoing &= (move.held & action) == now))
            move.held ^= action;
        trajectory_add(&shortener->attempt, move);
    }
    return true;
}

// The cursor's next edit, as the attempt. False if it has no more.
static bool make_attempt(Shortener *shortener) {
    EditKind kind = PASSES[shortener->pass].kind;
    Tick size = PASSES[shortener->pass].size;
    if (kind == EDIT_LOOP)
        return shortener->edit++ == 0 && cut_loop(shortener, size);
    if (kind == EDIT_CUT) {
        trajectory_cut(&shortener->attempt, &shortener->trajectory, shortener->cursor,
                       shortener->cursor + size);
        return shortener->edit++ == 0 && shortener->cursor + size < shortener->trajectory.end;
    }
    while (shortener->edit < shortener->observer->world->actions.count &&
           shortener->edit < MAX_MOVE_ACTIONS)
        if (undo_change(shortener, (uint64_t)1 << shortener->edit++, kind == EDIT_RELEASE))
            return true;
    return false;
}

static void choose(Shortener *shortener) {
    if (shortener->cursor >= shortener->trajectory.end) {
        shortener->pass++;
        shortener->cursor = 0;
    }
    if (shortener->pass == COUNT_OF(PASSES) || shortener->budget <= 0) {
        shortener->phase = SHORTENER_DONE;
    } else if (make_attempt(shortener)) {
        bool behind = shortener->base_tick > 0 && shortener->base_tick <= shortener->cursor;
        observer_restore(shortener->observer, behind ? &shortener->base : shortener->start);
        shortener->phase = SHORTENER_ADVANCING;
    } else {
        shortener->cursor += PASSES[shortener->pass].size;
        shortener->edit = 0;
    }
}

static void advance(Shortener *shortener, double deadline) {
    Segment segment = segment_until(&shortener->trajectory, shortener->cursor);
    SegmentStatus status = observer_play(shortener->observer, &segment, deadline);
    if (status == SEGMENT_GOING)
        return;
    if (shortener->base_tick != shortener->cursor)
        observer_save(shortener->observer, &shortener->base);
    shortener->base_tick = shortener->cursor;
    shortener->attempt_samples.count = 0;
    for (Tick tick = 0; tick <= shortener->cursor; tick++)
        *ARRAY_PUSH(&shortener->attempt_samples) = shortener->samples.items[tick];
    shortener->phase = status == SEGMENT_ENDED ? SHORTENER_TRYING : SHORTENER_DONE;
}

static void keep_attempt(Shortener *shortener, Tick end) {
    Trajectory trajectory = shortener->trajectory;
    PlayerSamples samples = shortener->samples;
    shortener->trajectory = shortener->attempt;
    shortener->samples = shortener->attempt_samples;
    shortener->attempt = trajectory;
    shortener->attempt_samples = samples;
    shortener->trajectory.end = end;
    shortener->trajectory.moves.count = trajectory_find(&shortener->trajectory, end);
    shortener->edit = 0;
}

static void try_attempt(Shortener *shortener, double deadline) {
    Observer *observer = shortener->observer;
    Segment segment = segment_until(&shortener->attempt, shortener->attempt.end);
    segment.wanted = shortener->wanted;
    segment.observes_cells = shortener->observes_cells;
    segment.samples = &shortener->attempt_samples;
    observer->observations.count = 0;
    SegmentStatus status = observer_play(observer, &segment, deadline);
    if (status == SEGMENT_GOING)
        return;
    shortener->budget -= observer->world->tick - shortener->cursor + 8;
    if (status == SEGMENT_FOUND)
        keep_attempt(shortener,
                     observer->observations.items[observer->observations.count - 1].tick);
    shortener->phase = shortener->samples.count > 0 ? SHORTENER_CHOOSING : SHORTENER_DONE;
}

// The first attempt is the trajectory itself, for its samples.
void shortener_begin(Shortener *shortener, Observer *observer, const Checkpoint *start,
                     const Finding *finding, Trajectory trajectory) {
    bool needs_cells = finding->kind == OBSERVED_CELL || finding->kind == OBSERVED_GOAL ||
                       finding->kind == OBSERVED_ERROR;
    *shortener = (Shortener){observer,    start,      finding->key,
                             needs_cells, trajectory, .phase = SHORTENER_TRYING};
    shortener->budget =
        (Tick)clamp(BUDGET_PER_TICK * (double)trajectory.end, LEAST_BUDGET, MOST_BUDGET);
    trajectory_copy(&shortener->attempt, &trajectory);
    observer_restore(observer, start);
}

bool shortener_work(Shortener *shortener, double deadline) {
    do {
        if (shortener->phase == SHORTENER_CHOOSING)
            choose(shortener);
        else if (shortener->phase == SHORTENER_ADVANCING)
            advance(shortener, deadline);
        else if (shortener->phase == SHORTENER_TRYING)
            try_attempt(shortener, deadline);
    } while (shortener->phase != SHORTENER_DONE && system_seconds() <= deadline);
    return shortener->phase == SHORTENER_DONE;
}

void shortener_free(Shortener *shortener) {
    trajectory_free(&shortener->trajectory);
    trajectory_free(&shortener->attempt);
    ARRAY_FREE(&shortener->samples);
    ARRAY_FREE(&shortener->attempt_samples);
    checkpoint_free(&shortener->base);
}
