#include "runtime/timeline.h"

// Loading a script is as much work as this many ticks of a middling game.
enum { WORK_OF_CHANGE = 200, FEWEST_KEYFRAMES = 3, RESERVED_INPUTS = 1 << 15 };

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

// The one that leaves the smallest gap for its age. The last minute counts as all one age.
static size_t least_needed(const Timeline *timeline, Tick minute) {
    const Keyframe *keyframes = timeline->keyframes;
    size_t least = 1;
    double least_loss = 0;
    for (size_t i = 1; i + 1 < timeline->keyframe_count; i++) {
        double age = (double)(timeline->head - keyframes[i].tick) / (double)minute;
        double loss =
            (double)(keyframes[i + 1].work - keyframes[i - 1].work) / (age > 1 ? 4 * age * age : 1);
        if (i == 1 || loss < least_loss) {
            least = i;
            least_loss = loss;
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
    while (timeline->keyframe_count >= most)
        drop_keyframe(timeline, least_needed(timeline, seconds_in_ticks(game, 60)));
    for (size_t i = most; i < MAX_KEYFRAMES; i++)
        snapshot_free(&timeline->keyframes[i].snapshot);
}

static void take_keyframe(Timeline *timeline, const Game *game) {
    make_room(timeline, game);
    Keyframe *keyframe = &timeline->keyframes[timeline->keyframe_count++];
    keyframe->tick = game_world(game)->tick;
    keyframe->next_input = timeline->cursor;
    keyframe->work = timeline->work;
    game_save(game, &keyframe->snapshot);
}

static void keep_if_due(Timeline *timeline, const Game *game) {
    const Keyframe *last = &timeline->keyframes[timeline->keyframe_count - 1];
    if (game_world(game)->tick > last->tick &&
        timeline->work - last->work >= seconds_in_ticks(game, 1))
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

static void pass_input(Timeline *timeline) {
    timeline->work += timeline->log.items[timeline->cursor++].input.setup ? WORK_OF_CHANGE : 0;
}

void timeline_add(Timeline *timeline, const Game *game, const Input *input) {
    if (!timeline->rewinds && !timeline->keeps_log)
        return;
    input_log_add(&timeline->log, game_world(game)->tick + 1, input);
    pass_input(timeline);
}

static bool replay_inputs(Timeline *timeline, Game *game, bool only_changes, Error *error) {
    Tick tick = game_world(game)->tick + 1;
    for (; timeline->cursor < timeline->log.count; pass_input(timeline)) {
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
    timeline->work++;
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

static void restore_before(Timeline *timeline, Game *game, Tick tick) {
    const World *world = game_world(game);
    const Keyframe *keyframe = &timeline->keyframes[timeline->keyframe_count - 1];
    while (keyframe > timeline->keyframes && keyframe->tick > tick)
        keyframe--;
    if (!game_is_broken(game) && world->now <= tick && world->tick >= keyframe->tick)
        return; // going on from here is shorter
    game_restore(game, &keyframe->snapshot);
    timeline->cursor = keyframe->next_input;
    timeline->work = keyframe->work;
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
