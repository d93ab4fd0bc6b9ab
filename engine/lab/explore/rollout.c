#include "lab/explore/rollout.h"

#include "base/os/system.h"

enum {
    SHORTEST_MS = 700,
    LONGEST_MS = 1700,
    TICKS_BETWEEN_CHECKPOINTS = 48,
    STREAM_ROLLOUT = 1003
};

void runner_open(RolloutRunner *runner, const Archive *archive, size_t memory) {
    runner->archive = archive;
    runner->memory = memory;
    observer_save(&runner->observer, &runner->start);
}

void runner_close(RolloutRunner *runner) {
    for (size_t i = 0; i < runner->cache.count; i++)
        checkpoint_free(&runner->cache.items[i].checkpoint);
    checkpoint_free(&runner->start);
    observer_close(&runner->observer);
    ARRAY_FREE(&runner->cache);
    ARRAY_FREE(&runner->cache_index);
    ARRAY_FREE(&runner->to_replay);
}

// The cache. When memory runs out, the clock algorithm evicts an entry that has not been used
// lately.

static CachedNode *unused_entry(RolloutRunner *runner) {
    for (;; runner->hand++) {
        CachedNode *cached = &runner->cache.items[runner->hand % runner->cache.count];
        if (!cached->used)
            return cached;
        cached->used = false;
    }
}

static void evict(RolloutRunner *runner) {
    CachedNode *cached = unused_entry(runner),
               *last = &runner->cache.items[runner->cache.count - 1];
    runner->bytes -= checkpoint_bytes(&cached->checkpoint);
    runner->cache_index.items[cached->node] = 0;
    runner->hand++;
    checkpoint_free(&cached->checkpoint);
    *cached = *last;
    if (cached != last)
        runner->cache_index.items[cached->node] = (uint32_t)(cached - runner->cache.items) + 1;
    runner->cache.count--;
}

static void cache_node(RolloutRunner *runner, NodeId node) {
    CachedNode cached = {node, .used = true};
    observer_save(&runner->observer, &cached.checkpoint);
    *ARRAY_PUSH(&runner->cache) = cached;
    runner->bytes += checkpoint_bytes(&cached.checkpoint);
    runner->cache_index.items[node] = (uint32_t)runner->cache.count;
    runner->cached_at = runner->observer.world->tick;
    while (runner->cache.count > 0 &&
           runner->bytes + game_history_bytes(runner->observer.game) > runner->memory)
        evict(runner);
}

// Rollouts.

void runner_begin(RolloutRunner *runner, Rollout *rollout) {
    while (runner->cache_index.count < runner->archive->nodes.count)
        *ARRAY_PUSH(&runner->cache_index) = 0;
    NodeId node = rollout->node;
    for (; node != 0 && !runner->cache_index.items[node];
         node = runner->archive->nodes.items[node].parent)
        *ARRAY_PUSH(&runner->to_replay) = node;
    CachedNode *cached =
        node != 0 ? &runner->cache.items[runner->cache_index.items[node] - 1] : NULL;
    if (cached)
        cached->used = true;
    observer_restore(&runner->observer, cached ? &cached->checkpoint : &runner->start);
    runner->cached_at = runner->observer.world->tick;
    runner->rollout = rollout;
    runner->at_random = false;
}

static SegmentStatus go_back(RolloutRunner *runner, double deadline) {
    const Archive *archive = runner->archive;
    for (; runner->to_replay.count > 0; runner->to_replay.count--) {
        NodeId id = runner->to_replay.items[runner->to_replay.count - 1];
        const TrajectoryNode *node = &archive->nodes.items[id];
        Segment segment = {&archive->moves.items[node->first_move], node->move_count,
                           .until = node->end};
        SegmentStatus status = observer_play(&runner->observer, &segment, deadline);
        if (status != SEGMENT_ENDED)
            return status;
        if (node->end - runner->cached_at >= TICKS_BETWEEN_CHECKPOINTS)
            cache_node(runner, id);
    }
    return SEGMENT_ENDED;
}

static void plan_random_play(RolloutRunner *runner) {
    Rollout *rollout = runner->rollout;
    const World *world = runner->observer.world;
    const GameTraits *traits = runner->observer.traits;
    Random random = random_seeded(rollout->seed, STREAM_ROLLOUT);
    RandomPlay plan = {rollout->uses_menus ? UINT64_MAX : ~traits->menu_actions,
                       .points = traits->points, .from = world->tick};
    for (size_t i = 0; i < world->actions.count && i < MAX_MOVE_ACTIONS; i++)
        plan.held |= (uint64_t)world->actions.items[i].held << i;
    plan.to =
        world->tick + rules_ticks(world->rules, random_between(&random, SHORTEST_MS, LONGEST_MS));
    trajectory_randomise(&rollout->trajectory, &plan, world->rules, &random);
    runner->observer.observations.count = 0;
    runner->at_random = true;
}

static SegmentStatus play_at_random(RolloutRunner *runner, double deadline) {
    const Trajectory *trajectory = &runner->rollout->trajectory;
    Segment segment = segment_until(trajectory, trajectory->end);
    segment.at_most = trajectory->end + rules_ticks(runner->observer.world->rules, LEAK_MS);
    segment.observes_cells = true;
    return observer_play(&runner->observer, &segment, deadline);
}

static void finish_rollout(RolloutRunner *runner) {
    Rollout *rollout = runner->rollout;
    Observations spare = rollout->observations;
    rollout->observations = runner->observer.observations;
    runner->observer.observations = spare;
    rollout->observations.count *= runner->at_random;
    rollout->ticks = runner->observer.world->tick - runner->archive->nodes.items[rollout->node].end;
    runner->to_replay.count = 0;
    runner->rollout = NULL;
}

void runner_work(RolloutRunner *runner, double deadline) {
    double began = system_seconds();
    SegmentStatus status = runner->at_random ? SEGMENT_ENDED : go_back(runner, deadline);
    if (status == SEGMENT_ENDED && !runner->at_random)
        plan_random_play(runner);
    if (status == SEGMENT_ENDED)
        status = play_at_random(runner, deadline);
    if (status == SEGMENT_GOING)
        return;
    Rollout *rollout = runner->rollout;
    rollout->failed = status == SEGMENT_FAILED;
    rollout->runaway = rollout->failed && system_seconds() - began > GUARD_SECONDS;
    if (rollout->failed)
        rollout->error = runner->observer.error;
    finish_rollout(runner);
}
