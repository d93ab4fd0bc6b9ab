#include "runtime/game/tick.h"

// Inputs.

static void press(World *world, Script *script, size_t index) {
    const Action *action = &world->rules->actions.items[index];
    ActionState *state = &world->actions.items[index];
    Tick fired = state->fired;
    bool again = state->pressed == world->now;
    state->pressed = world->now;
    if (again || world->now - fired < rules_ticks(world->rules, action->cooldown_ms))
        return;
    state->fired = world->now;
    if (!script_press(script, action) && state->fired == world->now)
        state->fired = fired;
}

static void act(World *world, Script *script, const Input *input) {
    size_t index = FIND_NAMED(&world->rules->actions, input->name);
    if (index == NOT_FOUND)
        return;
    ActionState *state = &world->actions.items[index];
    bool was_held = state->held;
    if (input->kind != INPUT_PRESS)
        state->held = input->kind == INPUT_DOWN;
    if (input->kind != INPUT_UP)
        press(world, script, index);
    bool released = !state->held && (was_held || input->kind == INPUT_PRESS);
    if (released && world_handles(world, EVENT_RELEASE))
        script_emit(script, EVENT_RELEASE, input->name);
}

void tick_input(World *world, Script *script, const Input *input) {
    if (input->kind == INPUT_BEST) {
        world->best = input->x;
        world->new_best = input->y != 0;
        return;
    }
    world->now = world->tick + 1;
    if (input->kind == INPUT_DATA) {
        world_set_datum(world, input->name, input->text);
        script_emit(script, EVENT_RECEIVE, input->name);
    } else if (input->kind == INPUT_TEXT) {
        world_type(world, input->text);
    } else if (input->kind == INPUT_POINTER) {
        world->pointer = (Vector){input->x, input->y};
        if (world_handles(world, EVENT_POINTER))
            script_pointer_moved(script);
    } else {
        act(world, script, input);
    }
}

// The tick.

static void repeat_held(World *world, Script *script) {
    for (size_t i = 0; i < world->actions.count; i++)
        if (world->actions.items[i].held && world->rules->actions.items[i].repeats)
            press(world, script, i);
}

static void fire_timers(World *world, Script *script) {
    Timer timer;
    while (world->timers.all.count > 0 && timers_take_due(world, &timer))
        script_fire_timer(script, &timer);
}

static void start_round(World *world, const ScriptHost *host) {
    world->in_round = true;
    world->new_best = false;
    host->effect(host->context, &(Effect){.kind = EFFECT_ROUND_START});
}

// A handler may reset the round, which empties the list.
static void tell_contacts(World *world, Script *script, bool passes) {
    for (size_t i = 0; i < world->contacts.count; i++) {
        Contact contact = world->contacts.items[i];
        if ((contact.kind == CONTACT_PASS) == passes)
            script_contact(script, &contact);
    }
}

static void play_tick(World *world, Script *script, const ScriptHost *host) {
    repeat_held(world, script);
    fire_timers(world, script);
    if (world_handles(world, EVENT_TICK))
        script_emit(script, EVENT_TICK, NULL);
    if (!world->in_round && world_state(world)->round)
        start_round(world, host);
    world_move(world);
    if (world->contacts.count > 0) {
        tell_contacts(world, script, false);
        tell_contacts(world, script, true);
        world->contacts.count = 0;
    }
    if (pipes_need_tending(world))
        script_tend_pipes(script);
}

void tick_finish(World *world, Script *script, const ScriptHost *host) {
    world->now = world->tick + 1;
    world->stopped = world->stop_ticks > 0;
    if (world->stopped)
        world_stand_still(world);
    else
        play_tick(world, script, host);
    bodies_tidy(world);
    world->tick = world->now;
}
