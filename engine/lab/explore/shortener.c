#include "lab/explore/shortener.h"

#include "base/os/system.h"

#include <math.h>

enum { LEAST_BUDGET = 30000, BUDGET_A_TICK = 200, MOST_BUDGET = 400000, LONGEST_LOOP = 4000 };

typedef enum { EDIT_LOOP, EDIT_CUT, EDIT_RELEASE, EDIT_STEADY } EditKind;

// The edits that gain most for their cost come first, since the budget may run out.
static const struct {
    EditKind kind;
    Tick size;
} PASSES[] = {{EDIT_LOOP, 4},    {EDIT_CUT, 64},    {EDIT_CUT, 16},   {EDIT_STEADY, 1},
              {EDIT_RELEASE, 1}, {EDIT_LOOP, 1},    {EDIT_CUT, 4},    {EDIT_STEADY, 1},
              {EDIT_CUT, 1},     {EDIT_RELEASE, 1}, {EDIT_STEADY, 1}, {EDIT_CUT, 1}};

static bool are_alike(const Footstep *a, const Footstep *b) {
    Vector apart = vector_minus(a->location.at, b->location.at),
           slip = vector_minus(a->speed, b->speed);
    return a->location.map == b->location.map && a->standing == b->standing &&
           vector_dot(apart, apart) < 2 && fabs(slip.y) < 0.1;
}

// From the cursor to the last time that the player was in the same spot.
static bool cut_loop(Shortener *shortener, Tick least) {
    const Footstep *steps = shortener->steps.items;
    Tick from = shortener->cursor, last = (Tick)shortener->steps.count - 1;
    for (Tick to = last < from + LONGEST_LOOP ? last : from + LONGEST_LOOP; to >= from + least;
         to--) {
        if (are_alike(&steps[from], &steps[to])) {
            way_cut(&shortener->attempt, &shortener->way, from, to);
            return true;
        }
    }
    return false;
}

// Undoes a change that one action makes at the cursor, up to that action's next change.
static bool undo_change(Shortener *shortener, uint64_t action, bool presses) {
    const Way *way = &shortener->way;
    uint64_t now = way_held(way, shortener->cursor) & action;
    if (now == (way_held(way, shortener->cursor - 1) & action) || (now != 0) != presses)
        return false;
    shortener->attempt.moves.count = 0;
    shortener->attempt.end = way->end;
    bool undoing = true;
    for (size_t i = 0; i < way->moves.count; i++) {
        Move move = way->moves.items[i];
        if (move.after >= shortener->cursor && (undoing &= (move.held & action) == now))
            move.held ^= action;
        way_add(&shortener->attempt, move);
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
        way_cut(&shortener->attempt, &shortener->way, shortener->cursor, shortener->cursor + size);
        return shortener->edit++ == 0 && shortener->cursor + size < shortener->way.end;
    }
    while (shortener->edit < shortener->scout->world->actions.count &&
           shortener->edit < MAX_WAY_ACTIONS)
        if (undo_change(shortener, (uint64_t)1 << shortener->edit++, kind == EDIT_RELEASE))
            return true;
    return false;
}

static void choose(Shortener *shortener) {
    if (shortener->cursor >= shortener->way.end) {
        shortener->pass++;
        shortener->cursor = 0;
    }
    if (shortener->pass == COUNT_OF(PASSES) || shortener->budget <= 0) {
        shortener->phase = SHORTENER_DONE;
    } else if (make_attempt(shortener)) {
        bool behind = shortener->base_tick > 0 && shortener->base_tick <= shortener->cursor;
        scout_restore(shortener->scout, behind ? &shortener->base : shortener->start);
        shortener->phase = SHORTENER_ADVANCING;
    } else {
        shortener->cursor += PASSES[shortener->pass].size;
        shortener->edit = 0;
    }
}

static void advance(Shortener *shortener, double deadline) {
    Walk walk = walk_along(&shortener->way, shortener->cursor);
    WalkStatus status = scout_walk(shortener->scout, &walk, deadline);
    if (status == WALK_GOING)
        return;
    if (shortener->base_tick != shortener->cursor)
        scout_save(shortener->scout, &shortener->base);
    shortener->base_tick = shortener->cursor;
    shortener->attempt_steps.count = 0;
    for (Tick tick = 0; tick <= shortener->cursor; tick++)
        *ARRAY_PUSH(&shortener->attempt_steps) = shortener->steps.items[tick];
    shortener->phase = status == WALK_ENDED ? SHORTENER_TRYING : SHORTENER_DONE;
}

static void keep_attempt(Shortener *shortener, Tick end) {
    Way way = shortener->way;
    Footsteps steps = shortener->steps;
    shortener->way = shortener->attempt;
    shortener->steps = shortener->attempt_steps;
    shortener->attempt = way;
    shortener->attempt_steps = steps;
    shortener->way.end = end;
    shortener->way.moves.count = way_find(&shortener->way, end);
    shortener->edit = 0;
}

static void try_attempt(Shortener *shortener, double deadline) {
    Scout *scout = shortener->scout;
    Walk walk = walk_along(&shortener->attempt, shortener->attempt.end);
    walk.wanted = shortener->wanted;
    walk.sights_cells = shortener->sights_cells;
    walk.footsteps = &shortener->attempt_steps;
    scout->observations.count = 0;
    WalkStatus status = scout_walk(scout, &walk, deadline);
    if (status == WALK_GOING)
        return;
    shortener->budget -= scout->world->tick - shortener->cursor + 8;
    if (status == WALK_FOUND)
        keep_attempt(shortener, scout->observations.items[scout->observations.count - 1].tick);
    shortener->phase = shortener->steps.count > 0 ? SHORTENER_CHOOSING : SHORTENER_DONE;
}

// The first attempt is the way itself, for its footsteps.
void shortener_begin(Shortener *shortener, Scout *scout, const Bookmark *start,
                     const Finding *finding, Way way) {
    bool needs_cells = finding->kind == SIGHTED_CELL || finding->kind == SIGHTED_GOAL ||
                       finding->kind == SIGHTED_ERROR;
    *shortener =
        (Shortener){scout, start, finding->key, needs_cells, way, .phase = SHORTENER_TRYING};
    shortener->budget = (Tick)clamp(BUDGET_A_TICK * (double)way.end, LEAST_BUDGET, MOST_BUDGET);
    way_copy(&shortener->attempt, &way);
    scout_restore(scout, start);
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
    way_free(&shortener->way);
    way_free(&shortener->attempt);
    ARRAY_FREE(&shortener->steps);
    ARRAY_FREE(&shortener->attempt_steps);
    bookmark_free(&shortener->base);
}
