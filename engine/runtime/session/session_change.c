// Changing a session's game, and saying what changed.
#include "base/os/system.h"
#include "runtime/session/session_state.h"

enum { MOST_CHANGES_LISTED = 4 };

const Settings *session_settings(const Session *session) {
    return &session->now.present->settings;
}

static void clear_fault(Session *session, bool resumes) {
    session->status.has_fault = false;
    session->status.by_user |= session->held_by_fault && !resumes;
    if (session->held_by_fault && resumes)
        session_match_buttons(session);
    session->held_by_fault = false;
    session_update_pause(session);
}

// During a pause the change is only tried out, so that a drag to and fro leaves no trace. An edit
// is judged against the files that are being tried, so it goes on top of them first.
static bool try_change(Session *session, const Change *change, Input *done, Error *error) {
    Sitting *now = &session->now;
    bool on_top = now->trying && change->files == FILES_FROM_DISK;
    if (!on_top) {
        session_stop_trying(session);
        game_save(now->game, &now->untouched);
    }
    bool changed = game_change(now->game, change, done, error);
    now->trying |= changed;
    if (changed)
        setup_replace(&now->present, done->setup);
    if (on_top || !changed || done->kind == INPUT_RESTART)
        session_try_present(session);
    return changed;
}

static bool make_change(Session *session, const Change *change, Input *done, Error *error) {
    Sitting *now = &session->now;
    if (!session->in_tick)
        session_commit(session);
    double began = system_seconds();
    if (!game_change(now->game, change, done, error))
        return false;
    timeline_charge(&now->timeline, session->in_tick ? 0 : system_seconds() - began);
    setup_replace(&now->present, done->setup);
    timeline_add(&now->timeline, now->game, done);
    return true;
}

static bool change_game(Session *session, const Change *change, Error *error) {
    bool for_good = change->restart || session->in_tick || !session->status.paused;
    Setup *before = setup_retain(session->now.present); // which `change` may point to
    Input done;
    session_take_over(session);
    if (change->restart)
        session_end_round(session);
    bool changed = (for_good ? make_change : try_change)(session, change, &done, error);
    if (changed && *error->text)
        session_show_line(session, "conflict", error->text);
    if (changed && (done.kind == INPUT_RESTART || !setup_equal(before, session->now.present)))
        session->status.counts = false;
    setup_release(before);
    return changed;
}

static bool apply(Session *session, Change change, Error *error) {
    bool changed = change_game(session, &change, error);
    if (changed) {
        session->status.loads++;
        session->status.restarts += change.restart;
        session_find_best(session);
        clear_fault(session, change.files == FILES_FROM_DISK || change.restart);
    } else if (session->live && error->kind == ERROR_FAULT) {
        session_show_fault(session, error);
    }
    return changed;
}

bool session_set(Session *session, const Settings *settings, Error *error) {
    Setup *setup = setup_with(session->now.present, settings);
    bool set = apply(session, (Change){.setup = setup}, error);
    setup_release(setup);
    return set;
}

// After a fault the files are read again, since the game may have been held back from them.
bool session_restart(Session *session, double start_score, Error *error) {
    if (session->status.replaying) {
        session_seek(session, 0);
        session_resume(session);
        return true;
    }
    bool reads = session->status.has_fault && !session->now.playback;
    Change change = {session->now.present, reads ? FILES_FROM_DISK : FILES_AS_GIVEN,
                     .restart = true, .start_score = start_score};
    if (!apply(session, change, error))
        return false;
    if (!session->in_tick)
        session_resume(session);
    return true;
}

// Reloading.

static Settings values_of(const Tunables *tunables) {
    Settings values = {0};
    for (size_t i = 0; i < tunables->all.count; i++) {
        const Tunable *tunable = &tunables->all.items[i];
        *ARRAY_PUSH(&values) = (Setting){tunable->name, tunable_text(tunable, tunable->value)};
    }
    return values;
}

static void list_changes(Text *list, const Settings *before, const Settings *after) {
    size_t count = 0;
    for (size_t i = 0; i < after->count; i++) {
        const Setting *is = &after->items[i];
        size_t was = FIND_NAMED(before, is->name.text);
        if (was == NOT_FOUND || string_equal(before->items[was].value.text, is->value.text) ||
            ++count > MOST_CHANGES_LISTED)
            continue;
        text_add_format(list, "%s%s %s \u2192 %s", count > 1 ? ", " : "", is->name.text,
                        before->items[was].value.text, is->value.text);
    }
    if (count > MOST_CHANGES_LISTED)
        text_add_format(list, " and %zu more", count - MOST_CHANGES_LISTED);
}

static bool was_edited(const Setup *before, const Setup *after, size_t file) {
    return file >= before->files.count || before->files.items[file] != after->files.items[file];
}

static const char *edited_file(const Setup *before, const Setup *after) {
    for (size_t i = 0; i < after->files.count; i++)
        if (was_edited(before, after, i))
            return after->files.items[i]->label.text;
    return NULL;
}

static void announce(Session *session, const Setup *before, const Settings *values, bool asked) {
    Settings after = values_of(game_tunables(session->now.game));
    const char *edited = edited_file(before, session->now.present);
    Text changes = {0};
    list_changes(&changes, values, &after);
    if (changes.length > 0)
        session_notice(session, "%s", changes.bytes);
    else if (edited)
        session_notice(session, "reloaded %s", edited);
    else if (asked)
        session_notice(session, "reloaded; the script is the same");
    text_free(&changes);
    ARRAY_FREE(&after);
}

static bool reload(Session *session, const Text *main_text, bool asked, Error *error) {
    Sitting *now = &session->now;
    Setup *before = setup_retain(now->present);
    Settings values = values_of(game_tunables(now->game));
    bool reloaded = apply(session, (Change){before, FILES_FROM_DISK, main_text, false, 0}, error);
    if (reloaded && session->live) {
        announce(session, before, &values, asked);
        for (size_t i = 0; i < now->present->files.count; i++)
            if (was_edited(before, now->present, i))
                assets_add_mentioned_in(game_assets(now->game), now->present->files.items[i]);
    }
    ARRAY_FREE(&values);
    setup_release(before);
    return reloaded;
}

bool session_reload(Session *session, const Text *main_text, Error *error) {
    if (session->now.playback)
        return FAIL_VALUE(error, "a recording plays its own copy of the script");
    const Asset *asset = session->live ? assets_refresh(game_assets(session->now.game)) : NULL;
    if (asset)
        session_notice(session, "reloaded %s", asset->name);
    return reload(session, main_text, !asset, error);
}

bool session_move(Session *session, const char *script, Error *error) {
    Setup *moved = setup_create(setup_games(session->now.present), session_settings(session));
    memory_free(moved->games.items[0]);
    moved->games.items[0] = memory_copy_string(script);
    bool done = apply(session, (Change){.setup = moved, .files = FILES_FROM_DISK}, error);
    setup_release(moved);
    return done;
}

// A new image or sound may be what the last load lacked.
void session_look_at_files(Session *session) {
    Game *game = session->now.game;
    const Asset *asset = assets_poll(game_assets(game));
    if (asset) {
        session_notice(session, "reloaded %s", asset->name);
        session->status.visits++;
    }
    if (watch_look(game_watch(game)) || (asset && session->status.has_fault))
        reload(session, NULL, false, IGNORE_ERROR("a live session shows it as its fault"));
}
