#include "lab/bot/probe.h"

#include "script/policy.h"

#include <math.h>

#define PATIENCE_MS 10000

bool probe_start_is_due(const World *world) {
    Tick waited = world->tick - world->state_since;
    return world->tick == 0 ||
           (waited > 0 && waited % rules_ticks(world->rules, PROBE_PAUSE_MS) == 0);
}

bool probe_press(Game *game, size_t action, InputLog *log, Error *error) {
    const World *world = game_world(game);
    Input press = {INPUT_PRESS, .name = world->rules->actions.items[action].name.text};
    if (log)
        input_log_add(log, world->tick + 1, &press);
    return game_input(game, &press, error);
}

bool probe_start_round(const Probe *probe, Game *game, InputLog *log, Error *error) {
    const World *world = game_world(game);
    while (!world_state(world)->round && world->tick < rules_ticks(world->rules, PATIENCE_MS)) {
        if (probe_start_is_due(world) && !probe_press(game, probe->starter, log, error))
            return false;
        if (!game_step(game, error))
            return false;
    }
    return true;
}

static bool begin_round(const Probe *probe, Game *game, Error *error) {
    return game_begin(game, 1, error) && probe_start_round(probe, game, NULL, error);
}

static bool declares_rounds(const Rules *rules) {
    for (size_t i = 0; i < rules->states.count; i++)
        if (rules->states.items[i].round)
            return true;
    return false;
}

// Leaves the game in a round, if it can be got into one.
static bool find_starter(Probe *probe, Game *game, Error *error) {
    const World *world = game_world(game);
    size_t actions = declares_rounds(world->rules) ? world->rules->actions.count : 0;
    for (size_t action = 0; action < actions && !probe->has_rounds; action++) {
        probe->starter = action;
        if (!begin_round(probe, game, error))
            return false;
        probe->has_rounds = world_state(world)->round;
    }
    return true;
}

typedef struct {
    const World *world;
    size_t action;
    double before, after; // the player's speed along gravity
} PressTest;

static double fall_speed(const World *world) {
    const Body *player = world_player(world);
    return !player ? 0 : player->gravity_scale < 0 ? -player->vy : player->vy;
}

static void try_press(void *context, Script *script) {
    PressTest *test = context;
    test->before = fall_speed(test->world);
    script_press(script, &test->world->rules->actions.items[test->action]);
    test->after = fall_speed(test->world);
}

// Two presses at different speeds tell a press that sets the speed from one that adds to it.
static bool measure_flap(Game *game, Flap *flap, Error *error) {
    const World *world = game_world(game);
    PressTest first = {.world = world, .action = flap->action}, second = first;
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

static bool find_flap(Probe *probe, Game *game, Error *error) {
    size_t actions = game_world(game)->rules->actions.count;
    for (size_t action = 0; action < actions && probe->flap.kick >= 0; action++) {
        probe->flap = (Flap){.action = action};
        if (action > 0 && !begin_round(probe, game, error))
            return false;
        if (!measure_flap(game, &probe->flap, error))
            return false;
    }
    return true;
}

// An action that leaves the state or stops the pipes is a pause, which a bot does well to ignore.
static bool find_other_actions(Probe *probe, Game *game, Error *error) {
    const World *world = game_world(game);
    for (size_t action = 0; action < world->rules->actions.count; action++) {
        if (action == probe->flap.action || action == probe->starter)
            continue;
        if (!begin_round(probe, game, error))
            return false;
        size_t state = world->state;
        bool moving = world->pipes.options.moving;
        if (!probe_press(game, action, NULL, error))
            return false;
        probe->has_other_actions |= world->state == state && world->pipes.options.moving == moving;
    }
    return true;
}

// Most rounds end in one state. Knowing that it leads nowhere saves waiting there after each.
static bool find_crash_state(Probe *probe, Game *game, Error *error) {
    const World *world = game_world(game);
    bool well = begin_round(probe, game, error);
    Tick end = world->tick + rules_ticks(world->rules, PATIENCE_MS);
    while (well && world_state(world)->round && world->tick < end)
        well = game_step(game, error);
    size_t state = world->state;
    int64_t round = world->round;
    while (well && !world_state(world)->round && world->round == round && world->tick < end)
        well = (!probe_start_is_due(world) || probe_press(game, probe->starter, NULL, error)) &&
               game_step(game, error);
    if (world->round != round && !world->rules->states.items[state].round)
        probe->crash_state = state;
    return well;
}

static const char *what_is_missing(const Probe *probe, const World *world) {
    const Body *player = world_player(world);
    if (world->rules->actions.count == 0)
        return "it has no action to press";
    if (!world->rules->has_pipes)
        return "it has no pipes, and its script declares no bot(...) policy";
    if (!probe->has_rounds)
        return "no press starts a state that has round = true";
    if (!player)
        return "no body has player = true";
    return flight_of(player, probe->flap).pull > 0 ? NULL : "no gravity pulls the player down";
}

static void find_policy(void *context, Script *script) {
    *(bool *)context = script_has_policy(script);
}

bool probe_game(Probe *probe, Game *game, Error *error) {
    *probe = (Probe){.goal = referee_rules(game).goal, .crash_state = NOT_FOUND};
    bool has_policy = false;
    if (!game_inspect(game, find_policy, &has_policy, error) || !find_starter(probe, game, error))
        return false;
    if (has_policy) {
        probe->kind = PROBE_POLICY;
        return true;
    }
    probe->why_not = what_is_missing(probe, game_world(game));
    if (probe->why_not)
        return true;
    if (!find_flap(probe, game, error))
        return false;
    if (probe->flap.kick >= 0) {
        probe->why_not = "no press lifts the player";
        return true;
    }
    probe->kind = PROBE_FLAP;
    return find_other_actions(probe, game, error) && find_crash_state(probe, game, error);
}
