// From buttons and drivers to a session's game.
#include "runtime/session/session_state.h"

static const Rules *rules_of(const Session *session) {
    return game_world(session->now.game)->rules;
}

Bindings *session_bindings(Session *session) {
    return &session->bindings;
}

static bool sets_off(const Session *session, const Action *action, Button button) {
    Action applied = bindings_apply(&session->bindings, action);
    return action_bound_to(&applied, button);
}

static bool is_down(const Session *session, const Action *action) {
    for (size_t button = 0; button < BUTTON_COUNT; button++)
        if (session->buttons[button] && sets_off(session, action, (Button)button))
            return true;
    return false;
}

bool session_binds(const Session *session, Button button) {
    const Rules *rules = rules_of(session);
    for (size_t i = 0; i < rules->actions.count; i++)
        if (sets_off(session, &rules->actions.items[i], button))
            return true;
    return false;
}

void session_queue(Session *session, const Input *input) {
    InputLog *queue = &session->queue;
    if (session->status.replaying)
        return;
    // Nothing takes from the queue during a pause, and the pointer may wander for a long time.
    if (session->status.paused && input->kind == INPUT_POINTER && queue->count > 0 &&
        queue->items[queue->count - 1].input.kind == INPUT_POINTER)
        queue->count--;
    input_log_add(queue, 0, input);
}

static void queue_edge(Session *session, const Action *action, bool down) {
    session_queue(session,
                  &(Input){.kind = down ? INPUT_DOWN : INPUT_UP, .name = action->name.text});
}

// What was pressed during a pause is meant for a single step, not for whenever play resumes.
void session_match_buttons(Session *session) {
    InputLog *queue = &session->queue;
    const World *world = game_world(session->now.game);
    for (size_t i = queue->count; i-- > 0;)
        if (queue->items[i].input.kind < INPUT_POINTER)
            input_log_remove(queue, i, i + 1);
    for (size_t i = 0; i < world->actions.count; i++) {
        const Action *action = &world->rules->actions.items[i];
        bool down = is_down(session, action);
        if (down != world->actions.items[i].held)
            queue_edge(session, action, down);
    }
}

bool session_button(Session *session, Button button, bool down) {
    if (button >= BUTTON_COUNT)
        return false;
    bool bound = session_binds(session, button), changed = session->buttons[button] != down;
    if (bound && down && session->status.away && !session->status.by_user &&
        !session->held_by_fault)
        session_resume(session);
    session->buttons[button] = down;
    const Rules *rules = rules_of(session);
    for (size_t i = 0; i < rules->actions.count && changed; i++) {
        const Action *action = &rules->actions.items[i];
        if (sets_off(session, action, button) && (down || !is_down(session, action)))
            queue_edge(session, action, down);
    }
    return bound;
}

bool session_apply(Session *session, const Input *input, Error *error) {
    Sitting *now = &session->now;
    if (!game_input(now->game, input, error))
        return false;
    timeline_add(&now->timeline, now->game, input);
    if (input->setup)
        setup_replace(&now->present, game_setup(now->game));
    return true;
}

static bool give_best(Session *session, Error *error) {
    Sitting *now = &session->now;
    Input best = {INPUT_BEST, .x = now->best, .y = now->best_round == game_world(now->game)->round};
    now->best_round = 0;
    return session_apply(session, &best, error);
}

bool session_give_queued(Session *session, Error *error) {
    InputLog *queue = &session->queue;
    if (game_world(session->now.game)->best != session->now.best && !give_best(session, error))
        return false;
    bool given = true;
    for (size_t i = 0; i < queue->count && given; i++)
        given = session_apply(session, &queue->items[i].input, error);
    input_log_remove(queue, 0, queue->count);
    return given;
}

void session_add_driver(Session *session, Driver driver) {
    *ARRAY_PUSH(&session->drivers) = driver;
    if (!driver.plays)
        return;
    session->status.counts = session->status.away = false;
    session_update_pause(session);
}

void session_remove_driver(Session *session, const void *context) {
    size_t kept = 0;
    for (size_t i = 0; i < session->drivers.count; i++)
        if (session->drivers.items[i].context != context)
            session->drivers.items[kept++] = session->drivers.items[i];
    session->drivers.count = kept;
}
