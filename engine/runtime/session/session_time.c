// A session's clock: running, pausing, rewinding, and surviving a tick that fails.
#include "base/maths.h"
#include "base/os/system.h"
#include "runtime/session/session_state.h"

#include <inttypes.h>

#define MOST_CATCH_UP_SECONDS 0.25
// Past this much work in one frame, the game runs in slow motion instead of catching up.
#define LONGEST_FRAME_SECONDS (1.0 / 30)
#define SAVING_SECONDS 0.5

// The present, and the past.

void session_stop_trying(Session *session) {
    if (session->now.trying)
        game_restore(session->now.game, &session->now.untouched);
    session->now.trying = false;
}

static bool change_silently(Session *session, Input *done, Error *error) {
    Game *game = session->now.game;
    Listener listener = game_listen(game, (Listener){0});
    bool changed = game_change(game, &(Change){.setup = session->now.present}, done, error);
    game_listen(game, listener);
    return changed;
}

// A past that cannot be carried over to the present script is shown as it was.
void session_try_present(Session *session) {
    Sitting *now = &session->now;
    Input done;
    session_stop_trying(session);
    if (setup_equal(game_setup(now->game), now->present))
        return;
    game_save(now->game, &now->untouched);
    now->trying = change_silently(
        session, &done, IGNORE_ERROR("the change is made again, aloud, when play goes on"));
    if (now->trying && done.kind == INPUT_RESTART &&
        game_world(now->game)->tick < now->timeline.head)
        session_stop_trying(session);
}

void session_commit(Session *session) {
    Sitting *now = &session->now;
    Input done;
    Error error;
    session_stop_trying(session);
    timeline_cut(&now->timeline, now->game);
    if (now->checksums.count > 0)
        now->checksums.count = (size_t)now->timeline.head + 1;
    if (setup_equal(game_setup(now->game), now->present))
        return;
    if (change_silently(session, &done, &error))
        timeline_add(&now->timeline, now->game, &done);
    else
        session_fault(session, &error);
    setup_replace(&now->present, game_setup(now->game));
}

static bool is_uncommitted(const Sitting *now) {
    return now->trying || game_world(now->game)->tick < now->timeline.head ||
           now->timeline.cursor < now->timeline.log.count || game_setup(now->game) != now->present;
}

// Should the past itself fail to play, the game is left at the keyframe before it.
static void move_to(Session *session, Tick tick) {
    Sitting *now = &session->now;
    Error error;
    session_stop_trying(session);
    Listener listener = game_listen(now->game, (Listener){0});
    while (!timeline_seek(&now->timeline, now->game, tick, &error) &&
           tick > timeline_start(&now->timeline)) {
        Tick failed_after = game_world(now->game)->tick;
        tick = failed_after < tick ? failed_after : tick - 1;
        session_fault(session, &error);
    }
    game_listen(now->game, listener);
    if (session->status.replaying)
        setup_replace(&now->present, game_setup(now->game));
    session->status.visits++;
    session->status.ended = session->status.replaying && tick == now->timeline.head;
}

void session_seek(Session *session, Tick tick) {
    const Timeline *timeline = &session->now.timeline;
    if (!timeline->rewinds)
        return;
    session_pause(session);
    session->status.counts = false;
    move_to(session,
            (Tick)clamp((double)tick, (double)timeline_earliest(timeline), (double)timeline->head));
    session_try_present(session);
}

void session_fix_past(Session *session) {
    session->now.timeline.fixed = game_world(session->now.game)->tick;
}

void session_preview(Session *session, void (*look)(void *context, Game *game), void *context) {
    game_preview(session->now.game, &session->before_preview, (Listener){0}, look, context);
}

const Snapshot *session_as_played(const Session *session) {
    return session->now.trying ? &session->now.untouched : NULL;
}

// Pausing.

void session_update_pause(Session *session) {
    SessionStatus *status = &session->status;
    status->paused = session->status.by_user || session->held_by_fault || status->away;
    if (status->paused)
        status->between = 1;
    status->visits++;
}

void session_pause(Session *session) {
    session->status.by_user = true;
    session_update_pause(session);
}

void session_resume(Session *session) {
    if (session->status.ended)
        move_to(session, 0);
    if (session->status.paused)
        session_match_buttons(session);
    session->status.by_user = session->held_by_fault = session->status.away = false;
    session->owed_ticks = 1; // the picture is already that of the last tick
    session_update_pause(session);
}

void session_take_over(Session *session) {
    session->status.replaying = session->status.ended = false;
}

bool session_has_player_driver(const Session *session) {
    for (size_t i = 0; i < session->drivers.count; i++)
        if (session->drivers.items[i].plays)
            return true;
    return false;
}

void session_leave(Session *session) {
    memset(session->buttons, 0, sizeof session->buttons);
    session_match_buttons(session);
    if (world_state(game_world(session->now.game))->round && !session->status.replaying &&
        !session_has_player_driver(session)) {
        session->status.away = true;
        session_update_pause(session);
    }
}

void session_set_speed(Session *session, double speed) {
    session->status.speed = clamp(speed, 0.125, 4);
    session->status.counts &= speed >= 1;
}

// Ticking.

static bool replay_tick(Session *session, Error *error) {
    Sitting *now = &session->now;
    if (!timeline_step(&now->timeline, now->game, error))
        return false;
    Tick tick = game_world(now->game)->tick;
    setup_replace(&now->present, game_setup(now->game));
    session->status.ended = tick == now->timeline.head;
    if (!now->playback->can_verify ||
        (TickCheck)game_checksum(now->game) == now->playback->checks.items[tick - 1])
        return true;
    return FAIL(error, "the replay differs from the recording at tick %" PRId64, tick);
}

static bool play_tick(Session *session, Error *error) {
    Sitting *now = &session->now;
    double began = session->live ? system_seconds() : 0;
    if (is_uncommitted(now))
        session_commit(session);
    if (!session_give_queued(session, error))
        return false;
    for (size_t i = 0; i < session->drivers.count; i++) {
        Driver driver = session->drivers.items[i];
        if (driver.before_tick && !driver.before_tick(driver.context, session, error))
            return false;
    }
    if (session->live)
        timeline_charge(&now->timeline, system_seconds() - began);
    if (!timeline_step(&now->timeline, now->game, error))
        return false;
    if (now->checksums.count > 0)
        *ARRAY_PUSH(&now->checksums) = game_checksum(now->game);
    return true;
}

static void roll_back(Session *session, Tick tick, const Error *error) {
    session_fault(session, error);
    if (!game_is_broken(session->now.game) && game_world(session->now.game)->tick > tick)
        return; // a replay that has gone astray can still be watched
    move_to(session, tick);
    session_try_present(session);
}

bool session_step(Session *session, Error *error) {
    Sitting *now = &session->now;
    Tick tick = game_world(now->game)->tick;
    if (session->status.replaying && tick >= now->timeline.head) {
        session->status.ended = true;
        session_pause(session);
        return true;
    }
    session->status.counts &= !session->status.paused;
    session->in_tick = true;
    bool stepped = (session->status.replaying ? replay_tick : play_tick)(session, error);
    session->in_tick = false;
    session->status.visits++;
    if (!stepped && session->live)
        roll_back(session, tick, error);
    for (size_t i = 0; i < session->drivers.count && stepped; i++)
        if (session->drivers.items[i].after_tick)
            session->drivers.items[i].after_tick(session->drivers.items[i].context, session);
    return stepped || session->live;
}

static void keep_house(Session *session) {
    double now = system_seconds();
    if (now >= session->next_look && session->watch && !session->now.playback) {
        session->next_look = now + WATCH_SECONDS;
        session_look_at_files(session);
    }
    if (now >= session->next_saving && saves_are_pending(session->now.saves)) {
        session->next_saving = now + SAVING_SECONDS;
        session_save(session);
    }
}

static void fill_gap(void *timeline, Game *game) {
    timeline_fill_gap(timeline, game);
}

// Only in a frame in which nothing else has happened, so that it delays no seek.
static void use_pause(Session *session) {
    Sitting *now = &session->now;
    if (session->idle_at == session->status.visits && timeline_has_gap(&now->timeline, now->game))
        session_preview(session, fill_gap, &now->timeline);
    session->idle_at = session->status.visits;
}

static void run_owed_ticks(Session *session) {
    double began = system_thread_seconds();
    // The margin keeps sixty sixtieths of a second from coming to just under sixty ticks.
    for (unsigned ran = 0; session->owed_ticks > 1 - 1e-9 && !session->status.paused; ran++) {
        if (ran > 0 &&
            (system_thread_seconds() - began) * (ran + 1) / ran > LONGEST_FRAME_SECONDS) {
            session->owed_ticks = 1 - 1e-6; // so the picture is that of the last tick
            return;
        }
        session->owed_ticks--;
        session_step(session, IGNORE_ERROR("a live session shows it as its fault"));
    }
}

void session_advance(Session *session, double seconds) {
    SessionStatus *status = &session->status;
    keep_house(session);
    if (status->paused) {
        use_pause(session);
        return;
    }
    double rate = game_world(session->now.game)->rules->tick_rate * status->speed;
    session->owed_ticks += clamp(seconds, 0, MOST_CATCH_UP_SECONDS) * rate;
    run_owed_ticks(session);
    if (!status->paused)
        status->between = clamp(session->owed_ticks, 0, 1);
}
