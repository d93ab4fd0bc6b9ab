#include "lab/bot/probe.h"

#include "script/policy.h"

#include <math.h>

#define PATIENCE_MS 10000

bool knack_start_is_due(const World *world) {
    Tick waited = world->tick - world->state_since;
    return world->tick == 0 ||
           (waited > 0 && waited % rules_ticks(world->rules, KNACK_PAUSE_MS) == 0);
}

bool knack_press(Game *game, size_t action, InputLog *log, Error *error) {
    const World *world = game_world(game);
    Input press = {INPUT_PRESS, .name = world->rules->actions.items[action].name};
    if (log)
        input_log_add(log, world->tick + 1, &press);
    return game_input(game, &press, error);
}

bool knack_start_round(const Knack *knack, Game *game, InputLog *log, Error *error) {
    const World *world = game_world(game);
    while (!world_state(world)->round && world->tick < rules_ticks(world->rules, PATIENCE_MS)) {
        if (knack_start_is_due(world) && !knack_press(game, knack->starter, log, error))
            return false;
        if (!game_step(game, error))
            return false;
    }
    return true;
}

static bool declares_rounds(const Rules *rules) {
    for (size_t i = 0; i < rules->states.count; i++)
        if (rules->states.items[i].round)
            return true;
    return false;
}

// Leaves the game in a round, if it can be got into one.
static bool find_starter(Knack *knack, Game *game, Error *error) {
    const World *world = game_world(game);
    size_t actions = declares_rounds(world->rules) ? world->rules->actions.count : 0;
    for (size_t action = 0; action < actions && !knack->has_rounds; action++) {
        knack->starter = action;
        if (!game_begin(game, 1, error) || !knack_start_round(knack, game, NULL, error))
            return false;
        knack->has_rounds = world_state(world)->round;
    }
    return true;
}

typedef struct {
    const World *world;
    size_t action;
    double before, after; // the player's speed along gravity
} Probe;

static double fall_speed(const World *world) {
    const Body *player = world_player(world);
    return !player ? 0 : player->gravity_scale < 0 ? -player->vy : player->vy;
}

static void try_press(void *context, Script *script) {
    Probe *probe = context;
    probe->before = fall_speed(probe->world);
    script_press(script, &probe->world->rules->actions.items[probe->action]);
    probe->after = fall_speed(probe->world);
}

// Two presses at different speeds tell a press that sets the speed from one that adds to it.
static bool measure_flap(Game *game, Flap *flap, Error *error) {
    const World *world = game_world(game);
    Probe first = {.world = world, .action = flap->action}, second = first;
    if (!game_inspect(game, try_press, &first, error) || !game_step(game, error) ||
        !game_inspect(game, try_press, &second, error))
        return false;
    if (first.after == first.before && second.after == second.before)
        return true;
    double change = second.before - first.before;
    double keep = change == 0 ? 0 : (second.after - first.after) / change;
    flap->keep = clamp(round(keep * 1e6) / 1e6, 0, 1);
    flap->kick = first.after - flap->keep * first.before;
    Tick cooldown =
        rules_ticks(world->rules, world->rules->actions.items[flap->action].cooldown_ms);
    flap->cooldown = cooldown > 1 ? cooldown : 1;
    return true;
}

static bool find_flap(Knack *knack, Game *game, Error *error) {
    size_t actions = game_world(game)->rules->actions.count;
    for (size_t action = 0; action < actions && knack->flap.kick >= 0; action++) {
        knack->flap = (Flap){.action = action};
        if (action > 0 &&
            !(game_begin(game, 1, error) && knack_start_round(knack, game, NULL, error)))
            return false;
        if (!measure_flap(game, &knack->flap, error))
            return false;
    }
    return true;
}

static const char *what_is_missing(const Knack *knack, const World *world) {
    const Body *player = world_player(world);
    if (world->rules->actions.count == 0)
        return "it has no action to press";
    if (!world->rules->has_pipes)
        return "it has no pipes, and its script declares no bot(...) policy";
    if (!knack->has_rounds)
        return "no press starts a state that has round = true";
    if (!player)
        return "no body has player = true";
    return flight_of(player, knack->flap).pull > 0 ? NULL : "no gravity pulls the player down";
}

static void find_policy(void *context, Script *script) {
    *(bool *)context = script_has_policy(script);
}

bool knack_learn(Knack *knack, Game *game, Error *error) {
    *knack = (Knack){0};
    bool has_policy = false;
    if (!game_inspect(game, find_policy, &has_policy, error) || !find_starter(knack, game, error))
        return false;
    if (has_policy) {
        knack->kind = KNACK_POLICY;
        return true;
    }
    knack->why_not = what_is_missing(knack, game_world(game));
    if (knack->why_not)
        return true;
    if (!find_flap(knack, game, error))
        return false;
    if (knack->flap.kick < 0)
        knack->kind = KNACK_FLAP;
    else
        knack->why_not = "no press lifts the player";
    return true;
}
