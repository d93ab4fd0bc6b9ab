// Opening and closing a session, and its recording.
#include "base/format/json_writer.h"
#include "files/user/identity.h"
#include "runtime/session/session_state.h"

#include <time.h>

// Opening.

static void add_datum(void *log, const char *key, const char *json) {
    input_log_add(log, 0, &(Input){INPUT_DATA, key, .text = json});
}

static void add_date(InputLog *data) {
    time_t now = time(NULL);
    const struct tm *today = localtime(&now);
    Text json = {0};
    json_begin_object(&json, NULL);
    json_put_integer(&json, "year", today->tm_year + 1900);
    json_put_integer(&json, "month", today->tm_mon + 1);
    json_put_integer(&json, "day", today->tm_mday);
    json_end_object(&json);
    add_datum(data, "@date", json.bytes);
    text_free(&json);
}

// What is set by name wins over the preset.
static Setup *with_preset(const Game *game, const char *name, Error *error) {
    const Preset *preset = tunables_find_preset(game_tunables(game), name, error);
    if (!preset)
        return NULL;
    const Setup *setup = game_setup(game);
    Settings settings = settings_copy(&preset->settings);
    settings_put_all(&settings, setup->settings.items, setup->settings.count);
    Setup *changed = setup_create(setup_games(setup), &settings);
    ARRAY_FREE(&settings);
    return changed;
}

// A preset is known only once the script has run, so that takes a load of its own.
static Setup *setup_for(const Launch *launch, const InputLog *data, Error *error) {
    Setup *setup = setup_create(launch->games, launch->settings);
    if (!launch->preset)
        return setup;
    Game *game = game_open(&(GameStart){setup, launch->seed, .data = data}, error);
    setup_release(setup);
    setup = game ? with_preset(game, launch->preset, error) : NULL;
    game_close(game);
    return setup;
}

static bool prepare_play(Sitting *sitting, const Launch *launch, bool live, Error *error) {
    Recording *recording = &sitting->recording;
    if (live)
        sitting->slot = launch->slot ? name_of(launch->slot) : identity_slot(launch->games);
    sitting->saves = saves_open(live ? sitting->slot.text : NULL);
    add_date(&recording->data);
    saves_each_datum(sitting->saves, add_datum, &recording->data);
    input_log_append(&recording->data, launch->data);
    recording->seed = launch->seed;
    recording->start_score = launch->start_score;
    recording->setup = setup_for(launch, &recording->data, error);
    sitting->record_to = path_format("%s", launch->record_to ? launch->record_to : "");
    sitting->timeline.keeps_log = launch->record_to;
    return recording->setup;
}

static void prepare_playback(Sitting *sitting, const Recording *playback) {
    sitting->playback = playback;
    sitting->slot = (Name){"recording"};
    sitting->saves = saves_open(NULL);
    input_log_append(&sitting->timeline.log, &playback->log);
    sitting->timeline.head = (Tick)playback->checks.count;
    sitting->timeline.keeps_log = true;
}

static void sitting_free(Sitting *sitting) {
    game_close(sitting->game);
    timeline_free(&sitting->timeline);
    setup_release(sitting->present);
    snapshot_free(&sitting->untouched);
    recording_free(&sitting->recording);
    ARRAY_FREE(&sitting->checksums);
    saves_close(sitting->saves);
}

static bool sitting_open(Sitting *sitting, Session *session, const Launch *launch, Error *error) {
    if (launch->playback)
        prepare_playback(sitting, launch->playback);
    else if (!prepare_play(sitting, launch, session->live, error))
        return false;
    const Recording *from = launch->playback ? launch->playback : &sitting->recording;
    GameStart start = launch->playback ? recording_start(from)
                                       : (GameStart){from->setup, from->seed, from->start_score,
                                                     .data = &from->data};
    start.listener = session_listener(session);
    sitting->game = game_open(&start, error);
    if (!sitting->game)
        return false;
    setup_replace(&sitting->present, game_setup(sitting->game));
    setup_replace(&sitting->recording.setup, sitting->present);
    if (*sitting->record_to.text)
        *ARRAY_PUSH(&sitting->checksums) = game_checksum(sitting->game);
    if (session->live) {
        timeline_allow_rewinds(&sitting->timeline, sitting->game);
        assets_add_mentioned(game_assets(sitting->game), sitting->present);
    }
    return true;
}

// While the next game loads, what it does to the outside must not be put down to this one.
static bool sit_down(Session *session, const Launch *launch, Error *error) {
    Sitting before = session->now;
    SessionStatus status = session->status;
    session->now = (Sitting){0};
    session->status.counts = false;
    if (!sitting_open(&session->now, session, launch, error)) {
        sitting_free(&session->now);
        session->now = before;
        session->status = status;
        return false;
    }
    sitting_free(&before);
    snapshot_free(&session->before_preview);
    input_log_remove(&session->queue, 0, session->queue.count);
    session->status = (SessionStatus){.replaying = launch->playback,
                                      .speed = 1,
                                      .between = 1,
                                      .visits = status.visits + 1,
                                      .loads = status.loads + 1,
                                      .restarts = status.restarts + 1,
                                      .games = status.games + 1,
                                      .step = launch->step};
    session->held_by_fault = false;
    session->owed_ticks = 0;
    session_find_best(session);
    if (*saves_trouble(session->now.saves))
        session_notice(session, "%s", saves_trouble(session->now.saves));
    return true;
}

Session *session_open(const Launch *launch, Error *error) {
    Session *session = NEW(Session);
    session->live = launch->live;
    session->watch = launch->watch;
    if (sit_down(session, launch, error))
        return session;
    session_close(session);
    return NULL;
}

bool session_switch(Session *session, const Launch *launch, Error *error) {
    return session_finish(session, error) && sit_down(session, launch, error);
}

// Closing.

// Whether the game is just as its last tick left it.
static bool is_at_the_end(const Sitting *sitting, Tick ticks) {
    const InputLog *log = &sitting->timeline.log;
    for (size_t i = input_log_find(log, ticks + 1); i < log->count; i++)
        if (log->items[i].input.kind != INPUT_BEST)
            return false;
    const World *world = game_world(sitting->game);
    return !game_is_broken(sitting->game) && !sitting->trying && world->tick == ticks &&
           world->now == ticks;
}

static bool write_recording(Sitting *sitting, Error *error) {
    Recording *recording = &sitting->recording;
    Tick ticks = (Tick)sitting->checksums.count - 1;
    recording->checks.count = 0;
    for (Tick tick = 1; tick <= ticks; tick++)
        *ARRAY_PUSH(&recording->checks) = (TickCheck)sitting->checksums.items[tick];
    recording->has_hash =
        is_at_the_end(sitting, ticks) &&
        game_take_hash(sitting->game, &recording->hash, IGNORE_ERROR("the checks are enough"));
    Recording whole = *recording;
    whole.log = sitting->timeline.log;
    whole.log.count = input_log_find(&whole.log, ticks + 1);
    return recording_write(&whole, sitting->record_to.text, error);
}

bool session_finish(Session *session, Error *error) {
    Sitting *sitting = &session->now;
    session_end_round(session);
    session_save(session);
    if (session->live && !sitting->playback &&
        !setup_same_files(sitting->recording.setup, sitting->present))
        identity_follow(setup_main(sitting->present)->path.text, sitting->slot.text);
    return (!*sitting->record_to.text || write_recording(sitting, error)) &&
           (session->live || game_take_hash(sitting->game, &(Hash){0}, error));
}

void session_close(Session *session) {
    sitting_free(&session->now);
    snapshot_free(&session->before_preview);
    input_log_free(&session->queue);
    ARRAY_FREE(&session->bindings);
    ARRAY_FREE(&session->drivers);
    ARRAY_FREE(&session->effects);
    ARRAY_FREE(&session->handed_out);
    text_free(&session->strings);
    text_free(&session->handed_strings);
    memory_free(session);
}

Game *session_game(const Session *session) {
    return session->now.game;
}

const Timeline *session_timeline(const Session *session) {
    return &session->now.timeline;
}

const Recording *session_playback(const Session *session) {
    return session->now.playback;
}

const SessionStatus *session_status(const Session *session) {
    return &session->status;
}

Name session_slot(const Session *session) {
    return session->now.slot;
}
