#include "runtime/game/timeline.h"

#include "base/os/system.h"

#include <math.h>
#include <stdlib.h>

// A keyframe is saved after this much play. A cheap game has a few more, so that seeks are instant.
#define LONGEST_SPAN_SECONDS 0.025
#define SHORTEST_SPAN_SECONDS 0.0003
enum { FEWEST_KEYFRAMES = 3, USUAL_KEYFRAMES = 32, MOST_NEAR = 32, RESERVED_INPUTS = 1 << 15 };

Tick timeline_start(const Timeline *timeline) {
    return timeline->keyframe_count ? timeline->keyframes[0].tick : timeline->head;
}

Tick timeline_earliest(const Timeline *timeline) {
    return timeline->fixed > timeline_start(timeline) ? timeline->fixed : timeline_start(timeline);
}

static Tick seconds_in_ticks(const Game *game, double seconds) {
    return rules_ticks(game_world(game)->rules, seconds * 1000);
}

// Marks.

const Mark *timeline_find_mark(const Timeline *timeline, MarkKind kind, Tick tick) {
    for (size_t i = timeline->marks.count; i-- > 0;)
        if (timeline->marks.items[i].kind == kind && timeline->marks.items[i].tick <= tick)
            return &timeline->marks.items[i];
    return NULL;
}

static void mark(Timeline *timeline, Tick tick, MarkKind kind) {
    *ARRAY_PUSH(&timeline->marks) = (Mark){tick, kind};
}

static void mark_inputs(Timeline *timeline, Tick tick) {
    for (size_t i = input_log_find(&timeline->log, tick); i < timeline->cursor; i++) {
        InputKind kind = timeline->log.items[i].input.kind;
        if (kind == INPUT_PRESS || kind == INPUT_DOWN)
            mark(timeline, tick, MARK_PRESS);
        else if (kind == INPUT_CHANGE || kind == INPUT_RESTART)
            mark(timeline, tick, MARK_CHANGE);
    }
}

static Standing standing_of(const World *world) {
    return (Standing){world->score, world->round, world->in_round};
}

static void mark_tick(Timeline *timeline, const World *world) {
    Standing was = timeline->standing, is = standing_of(world);
    bool same_round = was.round == is.round;
    mark_inputs(timeline, world->tick);
    if (was.in_round && !(is.in_round && same_round))
        mark(timeline, world->tick, MARK_ROUND_END);
    if (is.in_round && !(was.in_round && same_round))
        mark(timeline, world->tick, MARK_ROUND_START);
    if (same_round && is.score > was.score)
        mark(timeline, world->tick, MARK_POINT);
    timeline->marked = world->tick;
}

// Keyframes.

// The last at or before `tick`, or else the first.
static size_t keyframe_before(const Timeline *timeline, Tick tick) {
    size_t index = timeline->keyframe_count - 1;
    while (index > 0 && timeline->keyframes[index].tick > tick)
        index--;
    return index;
}

static void join(PlaySpan *later, PlaySpan earlier) {
    *later = (PlaySpan){later->seconds + earlier.seconds, true};
}

static void drop_keyframe(Timeline *timeline, size_t index, Tick now) {
    Keyframe *dropped = &timeline->keyframes[index], spare = *dropped;
    if (keyframe_before(timeline, now) == index)
        join(&timeline->pending, dropped->before);
    join(&dropped[1].before, dropped->before);
    memmove(dropped, dropped + 1, (--timeline->keyframe_count - index) * sizeof *dropped);
    timeline->keyframes[timeline->keyframe_count] = spare;
}

// Judged by what those that there are take. The opening snapshot may share nothing with them.
static size_t keyframes_that_fit(const Timeline *timeline, const Game *game) {
    size_t each = game_history_bytes(game) / (timeline->keyframe_count + 1) + 1;
    size_t count = (TIMELINE_MEMORY_LIMIT + arena_used(game_world(game)->arena)) / each;
    return count < FEWEST_KEYFRAMES ? FEWEST_KEYFRAMES
           : count < MAX_KEYFRAMES  ? count
                                    : MAX_KEYFRAMES;
}

// How many before the tick that is shown are kept, whatever else goes.
static size_t near_count(const Timeline *timeline, const Game *game) {
    size_t count = keyframes_that_fit(timeline, game) / 4;
    return count < MOST_NEAR ? count : MOST_NEAR;
}

// The span that dropping it would leave, over its distance from the tick that is shown. It is
// negative if that span would still be short.
static double worth_of(const Timeline *timeline, size_t index, bool is_near) {
    const Keyframe *keyframe = &timeline->keyframes[index];
    double seconds = keyframe[0].before.seconds + keyframe[1].before.seconds;
    if (seconds < LONGEST_SPAN_SECONDS)
        return seconds - LONGEST_SPAN_SECONDS;
    return is_near ? INFINITY : seconds / (double)(llabs(keyframe->tick - timeline->shown) + 1);
}

// Never the first or the last. 0 if there is no other.
static size_t least_needed(const Timeline *timeline, const Game *game, double *worth) {
    size_t least = 0, shown = keyframe_before(timeline, timeline->shown),
           near = near_count(timeline, game);
    for (size_t i = 1; i + 1 < timeline->keyframe_count; i++) {
        double own = worth_of(timeline, i, i <= shown && i + near > shown);
        if (least == 0 || own < *worth) {
            least = i;
            *worth = own;
        }
    }
    return least;
}

static void forget_before_first_keyframe(Timeline *timeline) {
    size_t inputs = timeline->keeps_log ? 0 : timeline->keyframes[0].next_input, marks = 0;
    input_log_remove(&timeline->log, 0, inputs);
    timeline->cursor -= inputs;
    for (size_t i = 0; i < timeline->keyframe_count; i++)
        timeline->keyframes[i].next_input -= inputs;
    while (marks < timeline->marks.count &&
           timeline->marks.items[marks].tick < timeline_start(timeline))
        marks++;
    timeline->marks.count -= marks;
    memmove(timeline->marks.items, timeline->marks.items + marks,
            timeline->marks.count * sizeof(Mark));
}

static void make_room(Timeline *timeline, const Game *game) {
    size_t most = keyframes_that_fit(timeline, game);
    Tick now = game_world(game)->tick;
    Tick oldest_wanted = now - seconds_in_ticks(game, TIMELINE_SECONDS);
    if (timeline->keyframe_count > 1 && timeline->keyframes[1].tick < oldest_wanted &&
        now == timeline->head && !timeline->keeps_log) {
        drop_keyframe(timeline, 0, now);
        forget_before_first_keyframe(timeline);
    }
    double worth = 0;
    for (size_t least; (least = least_needed(timeline, game, &worth));) {
        if (timeline->keyframe_count <
            (worth < 0 && most > USUAL_KEYFRAMES ? USUAL_KEYFRAMES : most))
            break;
        drop_keyframe(timeline, least, now);
    }
    for (size_t i = timeline->keyframe_count + (most == MAX_KEYFRAMES); i < MAX_KEYFRAMES; i++)
        snapshot_free(&timeline->keyframes[i].snapshot);
}

static void take_keyframe(Timeline *timeline, Game *game, size_t index) {
    Keyframe *keyframe = &timeline->keyframes[index];
    Snapshot spare = timeline->keyframes[timeline->keyframe_count].snapshot;
    if (index < timeline->keyframe_count)
        keyframe->before.seconds = fmax(keyframe->before.seconds - timeline->pending.seconds, 0);
    memmove(keyframe + 1, keyframe, (timeline->keyframe_count++ - index) * sizeof *keyframe);
    *keyframe = (Keyframe){game_world(game)->tick, timeline->cursor, timeline->pending, spare};
    timeline->pending = (PlaySpan){0};
    game_save(game, &keyframe->snapshot);
}

static void keep_if_due(Timeline *timeline, Game *game) {
    Tick now = game_world(game)->tick;
    Keyframe *last = &timeline->keyframes[keyframe_before(timeline, now)];
    bool is_cheap_turn = now == timeline->head && now - last->tick >= seconds_in_ticks(game, 0.5);
    if (last->tick == now) {
        last->before = timeline->pending;
        timeline->pending = (PlaySpan){0};
    } else if (timeline->pending.seconds >=
               (is_cheap_turn ? SHORTEST_SPAN_SECONDS : LONGEST_SPAN_SECONDS)) {
        make_room(timeline, game);
        take_keyframe(timeline, game, keyframe_before(timeline, now) + 1);
    }
}

// Memory that is only reserved costs nothing, and steady play then never has to ask for more.
void timeline_allow_rewinds(Timeline *timeline, Game *game) {
    ARRAY_RESERVE(&timeline->log, RESERVED_INPUTS);
    ARRAY_RESERVE(&timeline->marks, RESERVED_INPUTS);
    timeline->rewinds = true;
    timeline->standing = standing_of(game_world(game));
    take_keyframe(timeline, game, 0);
}

// Moving.

void timeline_add(Timeline *timeline, const Game *game, const Input *input) {
    if (!timeline->rewinds && !timeline->keeps_log)
        return;
    input_log_add(&timeline->log, game_world(game)->tick + 1, input);
    timeline->cursor++;
}

void timeline_charge(Timeline *timeline, double seconds) {
    timeline->pending.seconds += seconds;
}

static bool is_change(const Input *input) {
    return input->setup || input->kind == INPUT_BEST;
}

// The index after the inputs of the game's next tick, or after only the changes that lead them.
static size_t end_of_inputs(const InputLog *log, size_t from, const Game *game, bool only_changes) {
    Tick tick = game_world(game)->tick + 1;
    while (from < log->count && log->items[from].tick <= tick &&
           (!only_changes || is_change(&log->items[from].input)))
        from++;
    return from;
}

static bool replay_inputs(const InputLog *log, size_t *cursor, Game *game, bool only_changes,
                          Error *error) {
    for (size_t end = end_of_inputs(log, *cursor, game, only_changes); *cursor < end; ++*cursor)
        if (!game_input(game, &log->items[*cursor].input, error))
            return false;
    return true;
}

bool timeline_step(Timeline *timeline, Game *game, Error *error) {
    double began = timeline->rewinds ? system_seconds() : 0;
    if (!replay_inputs(&timeline->log, &timeline->cursor, game, false, error) ||
        !game_step(game, error))
        return false;
    const World *world = game_world(game);
    if (world->tick > timeline->head)
        timeline->head = world->tick;
    if (!timeline->rewinds)
        return true;
    timeline_charge(timeline, system_seconds() - began);
    if (world->tick > timeline->shown)
        timeline->shown = world->tick;
    if (world->tick > timeline->marked)
        mark_tick(timeline, world);
    timeline->standing = standing_of(world);
    keep_if_due(timeline, game);
    return true;
}

static void go_to_keyframe(Timeline *timeline, Game *game, const Keyframe *keyframe) {
    game_restore(game, &keyframe->snapshot);
    timeline->cursor = keyframe->next_input;
    timeline->standing = standing_of(game_world(game));
    timeline->pending = (PlaySpan){0};
}

bool timeline_seek(Timeline *timeline, Game *game, Tick tick, Error *error) {
    const World *world = game_world(game);
    const Keyframe *keyframe = &timeline->keyframes[keyframe_before(timeline, tick)];
    if (game_is_broken(game) || world->now > tick || world->tick < keyframe->tick)
        go_to_keyframe(timeline, game, keyframe);
    timeline->shown = tick;
    while (world->tick < tick)
        if (!timeline_step(timeline, game, error))
            return false;
    return replay_inputs(&timeline->log, &timeline->cursor, game, true, error);
}

void timeline_cut(Timeline *timeline, const Game *game) {
    Tick tick = timeline->head = timeline->marked = timeline->shown = game_world(game)->tick;
    input_log_remove(&timeline->log, timeline->cursor, timeline->log.count);
    while (timeline->keyframe_count > 1 &&
           timeline->keyframes[timeline->keyframe_count - 1].tick > tick)
        timeline->keyframe_count--;
    while (timeline->marks.count && timeline->marks.items[timeline->marks.count - 1].tick > tick)
        timeline->marks.count--;
}

void timeline_free(Timeline *timeline) {
    input_log_free(&timeline->log);
    for (size_t i = 0; i < MAX_KEYFRAMES; i++)
        snapshot_free(&timeline->keyframes[i].snapshot);
    ARRAY_FREE(&timeline->marks);
}

// Gaps.

// The keyframe that ends the nearest gap, or 0. It lies well among those that are kept, so that
// filling it cannot open it again.
static size_t find_gap(const Timeline *timeline, const Game *game) {
    size_t shown = keyframe_before(timeline, timeline->shown),
           near = near_count(timeline, game) / 2;
    for (size_t i = shown; i > 0 && i + near > shown + 1; i--) {
        PlaySpan span = timeline->keyframes[i].before;
        if (span.thinned && span.seconds > LONGEST_SPAN_SECONDS)
            return i;
    }
    return 0;
}

bool timeline_has_gap(const Timeline *timeline, const Game *game) {
    return timeline->rewinds && find_gap(timeline, game) > 0;
}

static bool is_keyframe(const Timeline *timeline, Tick tick) {
    return timeline->keyframes[keyframe_before(timeline, tick)].tick == tick;
}

void timeline_fill_gap(Timeline *timeline, Game *game) {
    size_t gap = find_gap(timeline, game), cursor = timeline->cursor;
    Standing standing = timeline->standing;
    PlaySpan pending = timeline->pending;
    go_to_keyframe(timeline, game, &timeline->keyframes[gap - 1]);
    bool played = false;
    do
        played = timeline_step(timeline, game, IGNORE_ERROR("a seek to there reports it"));
    while (played && !is_keyframe(timeline, game_world(game)->tick));
    if (!played)
        timeline->keyframes[gap].before.thinned = false;
    timeline->cursor = cursor;
    timeline->standing = standing;
    timeline->pending = pending;
}

// Previews.

static size_t next_inputs(const Timeline *timeline, const Game *game) {
    return input_log_find(&timeline->log, game_world(game)->tick + 1);
}

void timeline_restore(const Timeline *timeline, Game *game, Tick tick) {
    game_restore(game, &timeline->keyframes[keyframe_before(timeline, tick)].snapshot);
}

bool timeline_replay_changes(const Timeline *timeline, Game *game, Error *error) {
    size_t cursor = next_inputs(timeline, game);
    return replay_inputs(&timeline->log, &cursor, game, true, error);
}

bool timeline_replay_rest(const Timeline *timeline, Game *game, Error *error) {
    size_t cursor = end_of_inputs(&timeline->log, next_inputs(timeline, game), game, true);
    return replay_inputs(&timeline->log, &cursor, game, false, error) && game_step(game, error);
}

bool timeline_replay_presses(const Timeline *timeline, Game *game, Error *error) {
    size_t first = next_inputs(timeline, game);
    for (size_t i = first, end = end_of_inputs(&timeline->log, first, game, false); i < end; i++) {
        const Input *input = &timeline->log.items[i].input;
        if ((input_is_play(input) || input->kind == INPUT_DATA) && !game_input(game, input, error))
            return false;
    }
    return game_step(game, error);
}

RoundStart timeline_round_start(const Timeline *timeline, const World *world) {
    const InputLog *log = &timeline->log;
    Tick since = world->round_since, earliest = timeline_earliest(timeline);
    RoundStart start = {since > 0 ? since - 1 : 0, since == 0};
    for (size_t i = input_log_find(log, since); i < log->count && log->items[i].tick <= since + 1;
         i++)
        if (log->items[i].input.kind == INPUT_RESTART)
            start = (RoundStart){log->items[i].tick - 1, true};
    return start.tick < earliest ? (RoundStart){earliest, false} : start;
}
