#include "lab/bot/round.h"

#include <math.h>

typedef struct {
    const World *world;
    Tick wake;
    double score, highest;
    Tick scored_at, patience;
    bool over, failed;
    Bot *bot;
    Game *game;
    const RoundPlan *plan;
    Round *round;
    Error *error;
} Play;

// The first is the seed that was given, so that `--seed` means the same course in every command.
uint64_t round_seed(uint64_t series, int64_t index) {
    if (index == 0 && series <= INT64_MAX)
        return series;
    return hash_integer(hash_integer(HASH_START, series), (uint64_t)index) >> 33U;
}

static const char *pipe_struck(const World *world) {
    const Body *player = world_player(world);
    const Pipe *nearest = NULL;
    double least = INFINITY;
    for (size_t i = 0; player && i < world->pipes.all.count; i++) {
        const Pipe *pipe = &world->pipes.all.items[i];
        double distance = fabs(pipe->x + pipe->width / 2 - player->x);
        nearest = distance < least ? pipe : nearest;
        least = lesser(distance, least);
    }
    return nearest && player->y < nearest->gap_y ? CAUSE_UPPER_PIPE : CAUSE_LOWER_PIPE;
}

static void on_effect(void *context, const Effect *effect) {
    Play *play = context;
    if (effect->kind != EFFECT_ROUND_END || play->over)
        return;
    bool pipe = string_equal(effect->name, "pipe");
    play->round->cause = name_of(pipe ? pipe_struck(play->world) : effect->name);
    play->round->score = play->world->score;
    play->over = true;
    play->wake = NEVER;
    bot_count_presses(play->bot, &play->round->presses, &play->round->surprises);
}

static void on_placed(void *context, Pipe *pipe) {
    const RoundPlan *plan = ((Play *)context)->plan;
    plan->placed(plan->context, pipe);
}

static bool enter_game(void *context, const Input *input, Error *error) {
    Play *play = context;
    if (play->plan->log)
        input_log_add(play->plan->log, play->world->tick + 1, input);
    return game_input(play->game, input, error);
}

static bool stop(Play *play, RoundEnd end) {
    play->round->end = end;
    play->round->score = play->world->score;
    bot_count_presses(play->bot, &play->round->presses, &play->round->surprises);
    return false;
}

static bool attend(Play *play) {
    const World *world = play->world;
    const RoundPlan *plan = play->plan;
    bool scored = world->score != play->score;
    play->scored_at = world->score > play->highest ? world->tick : play->scored_at;
    play->highest = greater(world->score, play->highest);
    play->score = world->score;
    if (play->over)
        return false;
    if (world->score >= plan->max_score || (plan->watch && !plan->watch(plan->context, world)))
        return stop(play, ROUND_CAPPED);
    Tick deadline = play->scored_at + play->patience;
    if (world->tick >= deadline)
        return stop(play, ROUND_STALLED);
    if (scored || world->tick >= bot_wake(play->bot))
        play->failed = !bot_act(play->bot, play->game, (Door){play, enter_game}, play->error);
    Tick wake = plan->watch ? world->tick + 1 : bot_wake(play->bot);
    play->wake = play->over ? NEVER : wake < deadline ? wake : deadline;
    return !play->failed;
}

static bool before_tick(void *context, Game *game) {
    Play *play = context;
    const World *world = play->world;
    do {
        if ((world->tick >= play->wake || world->score != play->score) && !attend(play))
            return false;
        game_coast(game, play->wake);
    } while (world->tick >= play->wake);
    return true;
}

bool round_play(Bot *bot, Game *game, const RoundPlan *plan, Round *round, Error *error) {
    const World *world = game_world(game);
    *round = (Round){.end = ROUND_LOST};
    Play play = {world,        NEVER,          .bot = bot,    .game = game,
                 .plan = plan, .round = round, .error = error};
    Listener before =
        game_listen(game, (Listener){&play, on_effect, plan->placed ? on_placed : NULL});
    bot_begin(bot, plan->seed);
    bool played = game_begin(game, plan->seed, error);
    if (played) {
        play.score = play.highest = world->score;
        play.patience = rules_ticks(world->rules, ROUND_STALL_MS);
        played = game_run(game, before_tick, &play, error) && !play.failed;
    }
    round->ticks = world->tick;
    game_listen(game, before);
    return played;
}
