#include "lab/bot/round.h"

#include "base/os/system.h"

#include <math.h>

enum { STEPS_BETWEEN_CLOCKS = 16 };

// The first is the seed that was given, so that `--seed` means the same course in every command.
uint64_t round_seed(uint64_t series, int64_t index) {
    if (index == 0 && series <= INT64_MAX)
        return series;
    return hash_integer(hash_integer(HASH_START, series), (uint64_t)index) >> 33U;
}

static void on_effect(void *context, const Effect *effect) {
    Match *match = context;
    referee_hear(&match->referee, match->world, effect);
    if (effect->kind != EFFECT_ROUND_END)
        return;
    match->referee.over |= match->plan.watch != NULL;
    match->wake = NEVER;
}

static void on_placed(void *context, Pipe *pipe) {
    const RoundPlan *plan = &((Match *)context)->plan;
    plan->placed(plan->context, pipe);
}

static Listener listener_for(Match *match) {
    return (Listener){match, on_effect, match->plan.placed ? on_placed : NULL};
}

static bool enter_game(void *context, const Input *input, Error *error) {
    Match *match = context;
    if (match->plan.log)
        input_log_add(match->plan.log, match->world->tick + 1, input);
    return game_input(match->game, input, error);
}

static void note_highest(Match *match) {
    const World *world = match->world;
    match->highest = world->score;
    match->stalls_at = world->tick + rules_ticks(world->rules, ROUND_STALL_MS);
}

static bool judge(Match *match) {
    const World *world = match->world;
    const RoundPlan *plan = &match->plan;
    Referee *referee = &match->referee;
    if (world->score > match->highest)
        note_highest(match);
    if (!referee_look(referee, match->game, match->error))
        return false;
    if (referee->over || referee->away)
        return true;
    if (world->score >= plan->max_score || (plan->watch && !plan->watch(plan->context, world)))
        return referee_stop(referee, match->game, ROUND_CAPPED, match->error);
    if (world->tick < match->stalls_at)
        return true;
    // A game that never starts its score again has no other way to show that a break was the end.
    referee->away = referee->round.last_tick > 0;
    return referee_stop(referee, match->game, referee->away ? ROUND_LOST : ROUND_STALLED,
                        match->error);
}

static bool attend(Match *match) {
    const World *world = match->world;
    const Referee *referee = &match->referee;
    bool scored = world->score != referee->score;
    match->failed = !judge(match);
    if (match->failed || referee->over)
        return false;
    if (scored || referee->away || world->tick >= bot_wake(match->bot))
        match->failed =
            !bot_act(match->bot, match->game, (InputSink){match, enter_game}, match->error);
    bool watched = match->plan.watch || referee_is_watching(referee);
    Tick wake = watched ? world->tick + 1 : bot_wake(match->bot), limit = match->stalls_at;
    match->wake = match->rest = watched || wake < limit ? wake : limit;
    if (!watched && !referee_asks_for_goal(referee))
        match->rest = bot_rest(match->bot) < limit ? bot_rest(match->bot) : limit;
    return !match->failed;
}

static bool before_tick(void *context, Game *game) {
    Match *match = context;
    const World *world = match->world;
    const Referee *referee = &match->referee;
    if (++match->steps % STEPS_BETWEEN_CLOCKS == 0 && system_seconds() > match->deadline)
        return false;
    do {
        bool news = world->score != referee->score || world->state != referee->state;
        if ((world->tick >= match->wake || news) && !attend(match))
            return false;
        game_coast(game, match->rest);
    } while (world->tick >= match->wake);
    return true;
}

static bool start(Match *match, bool reads_every_tick, Error *error) {
    Listener before = game_listen(match->game, listener_for(match));
    match->referee.over = true; // it hears nothing yet
    bot_begin(match->bot, match->plan.seed);
    bool begun = game_begin(match->game, match->plan.seed, error);
    game_listen(match->game, before);
    const Probe *probe = bot_probe(match->bot);
    RefereeRules rules = {probe->goal, probe->crash_state, match->plan.readout, reads_every_tick};
    match->referee = referee_make(rules, match->world);
    note_highest(match);
    match->wake = NEVER;
    return begun;
}

bool match_begin(Match *match, Bot *bot, Game *game, const RoundPlan *plan, Error *error) {
    *match = (Match){bot, game, *plan, .world = game_world(game)};
    return start(match, false, error);
}

bool match_play(Match *match, double deadline, Error *error) {
    Referee *referee = &match->referee;
    match->deadline = deadline;
    match->error = error;
    Listener before = game_listen(match->game, listener_for(match));
    bool played = game_run(match->game, before_tick, match, error) && !match->failed;
    game_listen(match->game, before);
    referee->round.ticks = match->world->tick;
    bot_count_presses(match->bot, &referee->round.presses, &referee->round.surprises);
    bool missed_reading = referee->over && referee->unread && referee->rules.readout &&
                          !referee->rules.reads_every_tick;
    return played && (!missed_reading || start(match, true, error));
}

bool round_play(Bot *bot, Game *game, const RoundPlan *plan, Round *round, Error *error) {
    Match match;
    bool played = match_begin(&match, bot, game, plan, error);
    while (played && !match.referee.over)
        played = match_play(&match, INFINITY, error);
    *round = match.referee.round;
    return played;
}
