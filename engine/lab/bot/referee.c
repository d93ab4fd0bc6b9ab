#include "lab/bot/referee.h"

#include "runtime/game/readings.h"

#include <math.h>

#define LONGEST_BREAK_MS 15000
enum { TICKS_BETWEEN_ASKING = 16 }; // whether the goal is met

Location location_of(const World *world, const Body *body) {
    return (Location){world->map, {body->x + world->pipes.scroll, body->y}};
}

static void find_goal(void *goal, Script *script) {
    *(Goal *)goal = script_goal(script);
}

RefereeRules referee_rules(Game *game) {
    RefereeRules rules = {.goal.state = NOT_FOUND, .crash_state = NOT_FOUND};
    game_call(game, find_goal, &rules.goal,
              IGNORE_ERROR("only a game that has already failed can fail here"));
    return rules;
}

static void test_goal(void *met, Script *script) {
    *(bool *)met = script_goal_is_met(script);
}

bool goal_is_met(Goal goal, Game *game, bool *met, Error *error) {
    *met = game_world(game)->state == goal.state;
    return !goal.has_test || game_inspect(game, test_goal, met, error);
}

bool readout_take(Game *game, const char *name, double *value, Error *error) {
    Readings readings = {0};
    bool taken = readings_take(game, &readings, error);
    size_t index = FIND_NAMED(&readings, name);
    *value = index == NOT_FOUND ? NAN : readings.items[index].value;
    ARRAY_FREE(&readings);
    return taken;
}

Referee referee_make(RefereeRules rules, const World *world) {
    return (Referee){rules, .round.reading = NAN, .score = world->score, .state = world->state,
                     .scored_at = NEVER};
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

static int64_t restarts_of(const World *world) {
    return world->round + world->score_clears;
}

static void leave(Referee *referee, const World *world) {
    const Body *player = world_player(world);
    referee->ticks_played += referee->begun ? world->now - referee->entered_at : 0;
    referee->round.score = world->score;
    referee->round.seconds = (double)referee->ticks_played / world->rules->tick_rate;
    referee->round.last_tick = world->now;
    referee->round.location = player ? location_of(world, player) : (Location){.map = NOT_FOUND};
    referee->restarts = restarts_of(world);
    referee->away = referee->unread = true;
}

void referee_hear(Referee *referee, const World *world, const Effect *effect) {
    if (referee->over || referee->away)
        return;
    if (effect->kind == EFFECT_ROUND_START && !referee->begun) {
        referee->begun = true;
        referee->entered_at = world->tick;
    }
    if (effect->kind != EFFECT_ROUND_END || !referee->begun)
        return;
    Goal goal = referee->rules.goal;
    bool scored = world->score > referee->score || world->now - referee->scored_at <= 1;
    referee->round.on_point = scored && goal.state == NOT_FOUND && !goal.has_test;
    referee->round.cause =
        name_of(string_equal(effect->name, "pipe") ? pipe_struck(world) : effect->name);
    leave(referee, world);
}

static bool has_restarted(const Referee *referee, const World *world) {
    return restarts_of(world) != referee->restarts &&
           (world->score <= world->start_score || world->score < referee->round.score);
}

static bool read_out(Referee *referee, Game *game, Error *error) {
    bool wanted = referee->away ? referee->unread : referee->rules.reads_every_tick;
    if (!referee->rules.readout || !wanted ||
        (referee->away && has_restarted(referee, game_world(game))))
        return true;
    referee->unread = false;
    return readout_take(game, referee->rules.readout, &referee->round.reading, error);
}

bool referee_stop(Referee *referee, Game *game, RoundEnd end, Error *error) {
    if (!referee->away)
        leave(referee, game_world(game));
    referee->round.end = end;
    referee->over = true;
    return read_out(referee, game, error);
}

static void follow_break(Referee *referee, const World *world) {
    const Round *round = &referee->round;
    bool crashed = world->state == referee->rules.crash_state && *round->cause.text;
    bool back = world_state(world)->round;
    referee->over =
        crashed || has_restarted(referee, world) ||
        (!back && world->tick - round->last_tick > rules_ticks(world->rules, LONGEST_BREAK_MS));
    if (back && !referee->over) {
        referee->away = false;
        referee->entered_at = world->tick;
    }
}

bool referee_look(Referee *referee, Game *game, Error *error) {
    const World *world = game_world(game);
    if (referee->over)
        return true;
    bool news = world->score != referee->score || world->state != referee->state, won = false;
    referee->scored_at = world->score > referee->score ? world->tick : referee->scored_at;
    referee->score = world->score;
    referee->state = world->state;
    bool asks = referee->begun && (news || world->tick - referee->asked_at >= TICKS_BETWEEN_ASKING);
    referee->asked_at = asks ? world->tick : referee->asked_at;
    if (!read_out(referee, game, error) ||
        (asks && !goal_is_met(referee->rules.goal, game, &won, error)))
        return false;
    if (won)
        return referee_stop(referee, game, ROUND_WON, error);
    if (referee->away)
        follow_break(referee, world);
    return true;
}

bool referee_asks_for_goal(const Referee *referee) {
    return referee->rules.goal.has_test || referee->rules.goal.state == referee->state;
}

bool referee_is_watching(const Referee *referee) {
    return referee->away || referee->rules.reads_every_tick;
}
