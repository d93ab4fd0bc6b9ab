// What a session's game does to the outside: sounds and messages, faults, saves and best scores.
#include "base/os/system.h"
#include "runtime/session/session_state.h"

#include <stdarg.h>

enum { MAX_KEPT_EFFECTS = 4096, SECONDS_BEFORE_RETRY = 30 };

// Effects, kept for whoever shows the session.

static void keep_string(Session *session, const char *string) {
    text_add(&session->strings, string ? string : "", (string ? strlen(string) : 0) + 1);
}

static void keep(Session *session, const Effect *effect) {
    if (!session->live || session->effects.count >= MAX_KEPT_EFFECTS)
        return;
    *ARRAY_PUSH(&session->effects) = *effect;
    keep_string(session, effect->name);
    keep_string(session, effect->text);
}

// The caller may add to the effects while it goes through them, so it is given a copy.
Effects session_effects(Session *session) {
    text_clear(&session->handed_strings);
    text_add(&session->handed_strings, text_string(&session->strings), session->strings.length);
    const char *next = text_string(&session->handed_strings);
    session->handed_out.count = 0;
    for (size_t i = 0; i < session->effects.count; i++) {
        Effect effect = session->effects.items[i];
        effect.name = next;
        effect.text = effect.name + strlen(effect.name) + 1;
        next = effect.text + strlen(effect.text) + 1;
        *ARRAY_PUSH(&session->handed_out) = effect;
    }
    session->effects.count = 0;
    text_clear(&session->strings);
    return (Effects){session->handed_out.items, session->handed_out.count};
}

void session_show_line(Session *session, const char *name, const char *text) {
    report("%s", text);
    keep(session, &(Effect){EFFECT_PRINT, .name = name, .text = text});
}

void session_notice(Session *session, const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    string_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    session_show_line(session, "notice", text);
}

// Faults.

void session_show_fault(Session *session, const Error *error) {
    SessionStatus *status = &session->status;
    if (!status->has_fault || !string_equal(status->fault.text, error->text))
        report("%s", error->text);
    status->has_fault = true;
    status->fault = *error;
    status->visits++;
}

void session_fault(Session *session, const Error *error) {
    session_show_fault(session, error);
    session->held_by_fault = true;
    session_update_pause(session);
}

// Saves and best scores.

void session_save(Session *session) {
    Error error;
    if (saves_write(session->now.saves, &error))
        return;
    session_notice(session, "not saved: %s", error.text);
    session->next_saving = system_seconds() + SECONDS_BEFORE_RETRY;
}

void session_find_best(Session *session) {
    Sitting *now = &session->now;
    now->values = saves_values_key(game_tunables(now->game));
    now->best = saves_best(now->saves, &now->values);
}

static void start_round(Session *session) {
    const World *world = game_world(session->now.game);
    const SessionStatus *status = &session->status;
    session->status.counts = !status->paused && !status->replaying && status->speed >= 1 &&
                             world->start_score == 0 && !session_has_player_driver(session);
}

void session_end_round(Session *session) {
    Sitting *now = &session->now;
    if (session->status.counts && game_world(now->game)->score > now->best) {
        now->best = game_world(now->game)->score;
        now->best_round = game_world(now->game)->round;
        saves_put_best(now->saves, &now->values, now->best);
    }
    session->status.counts = false;
}

static void hear(void *context, const Effect *effect) {
    Session *session = context;
    if (effect->kind == EFFECT_PRINT)
        report("%s", effect->text);
    else if (effect->kind == EFFECT_SAVE)
        saves_put_datum(session->now.saves, effect->name, effect->text);
    else if (effect->kind == EFFECT_ROUND_START)
        start_round(session);
    else if (effect->kind == EFFECT_ROUND_END)
        session_end_round(session);
    if (effect->kind != EFFECT_SAVE && !(effect->kind == EFFECT_MESSAGE && session->now.playback))
        keep(session, effect);
}

Listener session_listener(Session *session) {
    return (Listener){.context = session, .effect = hear};
}
