// Plays the last attempt's presses over and over, under whatever the values are now. Each pass
// rewinds and really plays, so a press of one's own simply takes over.
#include "base/os/system.h"
#include "studio/time/time.h"

// In a game with no rounds, an attempt is this much of the past.
enum { ATTEMPT_MS = 8000, LINGER_MS = 700 };
#define MOST_HURRY_SECONDS 0.1

typedef struct {
    bool on, taken_over;
    bool once; // and then it pauses
    Tick start, end;
    InputLog presses;
} Loop;

static Loop *loop_of(const Studio *studio) {
    return studio_state(studio, &tool_loop);
}

bool loop_is_on(const Studio *studio) {
    return loop_of(studio)->on;
}

static bool person_pressed(const Timeline *timeline, Tick tick) {
    for (size_t i = input_log_find(&timeline->log, tick); i < timeline->log.count; i++)
        if (timeline->log.items[i].input.kind <= INPUT_DOWN)
            return true;
    return false;
}

static bool before_tick(void *context, Session *session, Error *error) {
    Loop *loop = context;
    const InputLog *presses = &loop->presses;
    Tick tick = game_world(session_game(session))->tick + 1;
    loop->taken_over |= person_pressed(session_timeline(session), tick);
    for (size_t i = input_log_find(presses, tick);
         i < presses->count && presses->items[i].tick == tick && !loop->taken_over; i++)
        if (!session_apply(session, &presses->items[i].input, error))
            return false;
    return true;
}

static void find_attempt(Loop *loop, const Timeline *timeline, const World *world) {
    const Mark *start = timeline_find_mark(timeline, MARK_ROUND_START, world->tick);
    loop->start = start ? start->tick - 1 : timeline->head - rules_ticks(world->rules, ATTEMPT_MS);
    loop->start =
        loop->start > timeline_earliest(timeline) ? loop->start : timeline_earliest(timeline);
    loop->end = timeline->head;
    for (size_t i = timeline->marks.count; start && i-- > 0;)
        if (timeline->marks.items[i].kind == MARK_ROUND_END &&
            timeline->marks.items[i].tick >= start->tick)
            loop->end = timeline->marks.items[i].tick;
}

static void take_presses(Loop *loop, Session *session) {
    const InputLog *log = &session_timeline(session)->log;
    for (size_t i = input_log_find(log, loop->start + 1);
         i < log->count && log->items[i].tick <= loop->end; i++)
        if (input_is_play(&log->items[i].input))
            input_log_add(&loop->presses, log->items[i].tick, &log->items[i].input);
    session_take_over(session);
    session_add_driver(session, (Driver){loop, before_tick, NULL, .plays = true});
}

static void go_round(const Loop *loop, Session *session) {
    session_seek(session, loop->start);
    session_resume(session);
}

static void stop(Studio *studio, void *state) {
    Loop *loop = state;
    session_remove_driver(studio->session, loop);
    input_log_free(&loop->presses);
    *loop = (Loop){.on = false};
}

void loop_toggle(Studio *studio) {
    Loop *loop = loop_of(studio);
    Session *session = studio->session;
    if (loop->on) {
        stop(studio, loop);
        session_pause(session);
        return;
    }
    *loop = (Loop){.on = true};
    find_attempt(loop, session_timeline(session), studio_world(studio));
    take_presses(loop, session);
    go_round(loop, session);
}

// Skips the wait on a "get ready" screen, as far as that is quick.
static void hurry_to(Session *session, Tick tick) {
    double deadline = system_thread_seconds() + MOST_HURRY_SECONDS;
    while (game_world(session_game(session))->tick < tick && !session_status(session)->paused &&
           system_thread_seconds() < deadline)
        session_step(session, IGNORE_ERROR("a live session shows it as its fault"));
}

void loop_replay_round(Studio *studio) {
    Loop *loop = loop_of(studio);
    Session *session = studio->session;
    const World *world = studio_world(studio);
    RoundStart start = timeline_round_start(session_timeline(session), world);
    const Mark *begun =
        timeline_find_mark(session_timeline(session), MARK_ROUND_START, world->tick);
    Tick waited_until = begun ? begun->tick - 1 : 0;
    stop(studio, loop);
    *loop = (Loop){.on = true, .once = true, .start = start.tick, .end = world->tick};
    take_presses(loop, session);
    go_round(loop, session);
    if (start.restarts)
        session_restart(session, world->start_score, IGNORE_ERROR("it is shown as the fault"));
    hurry_to(session, waited_until);
}

// A pass lasts until a little after its own death, or, if it survives, after the last press.
static bool pass_is_over(const Loop *loop, const Studio *studio) {
    const World *world = studio_world(studio);
    const Mark *death =
        timeline_find_mark(session_timeline(studio->session), MARK_ROUND_END, world->tick);
    Tick end = death && death->tick > loop->start ? death->tick : loop->end;
    if (loop->once && world->tick >= loop->end)
        return true;
    return world->tick >= end + rules_ticks(world->rules, LINGER_MS);
}

static void update(Studio *studio, void *state, double seconds) {
    (void)seconds;
    Loop *loop = state;
    const SessionStatus *status = session_status(studio->session);
    if (loop->on && loop->taken_over)
        stop(studio, loop);
    if (!loop->on || status->paused || !pass_is_over(loop, studio))
        return;
    if (loop->once)
        loop_toggle(studio);
    else
        go_round(loop, studio->session);
}

const Tool tool_loop = {
    .state_size = sizeof(Loop),
    .stop = stop,
    .switched = stop,
    .update = update,
};
