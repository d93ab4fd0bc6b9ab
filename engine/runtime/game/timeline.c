#include "runtime/game/timeline.h"

// A keyframe is worth its memory when it saves a seek about a third of a millisecond.
enum { EFFORT_BETWEEN_KEYFRAMES = 8000 };
enum { THINNING = 6, FEWEST_KEYFRAMES = 3, RESERVED_INPUTS = 1 << 15 };

Tick timeline_start(const Timeline *timeline) {
    return timeline->keyframe_count ? timeline->keyframes[0].tick : timeline->head;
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

static void drop_keyframe(Timeline *timeline, size_t index) {
    Keyframe *dropped = &timeline->keyframes[index], spare = *dropped;
    memmove(dropped, dropped + 1, (--timeline->keyframe_count - index) * sizeof *dropped);
    timeline->keyframes[timeline->keyframe_count] = spare;
}

// The gap that dropping it would leave, which counts for less once it is over a minute old.
static int64_t worth_of(const Timeline *timeline, size_t index, const Game *game) {
    const Keyframe *keyframe = &timeline->keyframes[index];
    bool old = timeline->head - keyframe[1].tick > seconds_in_ticks(game, 60);
    return (keyframe[1].effort - keyframe[-1].effort) / (old ? THINNING : 1);
}

// Never the first or the last. 0 if there is no other.
static size_t least_needed(const Timeline *timeline, const Game *game) {
    size_t least = 0;
    for (size_t i = 1; i + 1 < timeline->keyframe_count; i++)
        if (least == 0 || worth_of(timeline, i, game) < worth_of(timeline, least, game))
            least = i;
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

static size_t keyframes_that_fit(const Game *game) {
    size_t count = TIMELINE_MEMORY_LIMIT / (arena_used(game_world(game)->arena) * 5 / 4);
    return count < FEWEST_KEYFRAMES ? FEWEST_KEYFRAMES
           : count < MAX_KEYFRAMES  ? count
                                    : MAX_KEYFRAMES;
}

static void make_room(Timeline *timeline, const Game *game) {
    size_t most = keyframes_that_fit(game);
    Tick oldest_wanted = timeline->head - seconds_in_ticks(game, TIMELINE_SECONDS);
    if (timeline->keyframe_count > 1 && timeline->keyframes[1].tick < oldest_wanted &&
        !timeline->keeps_log) {
        drop_keyframe(timeline, 0);
        forget_before_first_keyframe(timeline);
    }
    for (size_t least; (least = least_needed(timeline, game));) {
        if (timeline->keyframe_count < most &&
            worth_of(timeline, least, game) >= EFFORT_BETWEEN_KEYFRAMES)
            break;
        drop_keyframe(timeline, least);
    }
    for (size_t i = most; i < MAX_KEYFRAMES; i++)
        snapshot_free(&timeline->keyframes[i].snapshot);
}

static void take_keyframe(Timeline *timeline, const Game *game) {
    make_room(timeline, game);
    Keyframe *keyframe = &timeline->keyframes[timeline->keyframe_count++];
    keyframe->tick = game_world(game)->tick;
    keyframe->next_input = timeline->cursor;
    keyframe->effort = game_world(game)->effort;
    game_save(game, &keyframe->snapshot);
}

static void keep_if_due(Timeline *timeline, const Game *game) {
    const Keyframe *last = &timeline->keyframes[timeline->keyframe_count - 1];
    const World *world = game_world(game);
    if (world->effort - last->effort >= EFFORT_BETWEEN_KEYFRAMES &&
        world->tick - last->tick >= seconds_in_ticks(game, 0.5))
        take_keyframe(timeline, game);
}

// Memory that is only reserved costs nothing, and steady play then never has to ask for more.
void timeline_allow_rewinds(Timeline *timeline, const Game *game) {
    size_t room = 3 * arena_used(game_world(game)->arena);
    for (size_t i = 0; i < MAX_KEYFRAMES && MAX_KEYFRAMES * room < TIMELINE_MEMORY_LIMIT; i++)
        timeline->keyframes[i].snapshot.arena = (ArenaCopy){memory_resize(NULL, room), 0, room};
    ARRAY_RESERVE(&timeline->log, RESERVED_INPUTS);
    ARRAY_RESERVE(&timeline->marks, RESERVED_INPUTS);
    timeline->rewinds = true;
    timeline->standing = standing_of(game_world(game));
    take_keyframe(timeline, game);
}

// Moving.

void timeline_add(Timeline *timeline, const Game *game, const Input *input) {
    if (!timeline->rewinds && !timeline->keeps_log)
        return;
    input_log_add(&timeline->log, game_world(game)->tick + 1, input);
    timeline->cursor++;
}

static bool replay_inputs(Timeline *timeline, Game *game, bool only_changes, Error *error) {
    Tick tick = game_world(game)->tick + 1;
    for (; timeline->cursor < timeline->log.count; timeline->cursor++) {
        const StampedInput *next = &timeline->log.items[timeline->cursor];
        bool is_change = next->input.setup || next->input.kind == INPUT_BEST;
        if (next->tick > tick || (only_changes && !is_change))
            break;
        if (!game_input(game, &next->input, error))
            return false;
    }
    return true;
}

bool timeline_step(Timeline *timeline, Game *game, Error *error) {
    if (!replay_inputs(timeline, game, false, error) || !game_step(game, error))
        return false;
    const World *world = game_world(game);
    if (world->tick > timeline->head)
        timeline->head = world->tick;
    if (!timeline->rewinds)
        return true;
    if (world->tick > timeline->marked)
        mark_tick(timeline, world);
    timeline->standing = standing_of(world);
    keep_if_due(timeline, game);
    return true;
}

bool timeline_give_presses(const Timeline *timeline, Tick tick, Game *game, Error *error) {
    const InputLog *log = &timeline->log;
    for (size_t i = input_log_find(log, tick); i < log->count && log->items[i].tick == tick; i++) {
        const Input *input = &log->items[i].input;
        if ((input_is_play(input) || input->kind == INPUT_DATA) && !game_input(game, input, error))
            return false;
    }
    return true;
}

static void restore_before(Timeline *timeline, Game *game, Tick tick) {
    const World *world = game_world(game);
    const Keyframe *keyframe = &timeline->keyframes[timeline->keyframe_count - 1];
    while (keyframe > timeline->keyframes && keyframe->tick > tick)
        keyframe--;
    if (!game_is_broken(game) && world->now <= tick && world->tick >= keyframe->tick)
        return; // going on from here is shorter
    game_restore(game, &keyframe->snapshot);
    timeline->cursor = keyframe->next_input;
    timeline->standing = standing_of(world);
}

bool timeline_seek(Timeline *timeline, Game *game, Tick tick, Error *error) {
    restore_before(timeline, game, tick);
    while (game_world(game)->tick < tick)
        if (!timeline_step(timeline, game, error))
            return false;
    return replay_inputs(timeline, game, true, error);
}

void timeline_cut(Timeline *timeline, const Game *game) {
    Tick tick = timeline->head = timeline->marked = game_world(game)->tick;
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
