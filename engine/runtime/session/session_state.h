// The inside of a Session, for session.c and the files that it is split into.
#pragma once

#include "files/user/saves.h"
#include "runtime/session/session.h"

// What belongs to one game, and goes when the session switches to another.
typedef struct {
    Game *game;
    Timeline timeline;
    Setup *present; // the files and values to go on with, wherever in time the game is shown
    // While paused, a change is only tried out, on top of this. It is made for good on resuming.
    Snapshot untouched;
    bool trying;

    const Recording *playback;
    Recording recording;
    ARRAY(Hash) checksums; // while recording: for tick 0, and after each since
    Path record_to;

    Name slot;
    Saves *saves;
    Name values; // the key of their best score
    double best;
    int64_t best_round; // the world's round that set it, until the game has been told
} Sitting;

struct Session {
    Sitting now;
    SessionStatus status;
    bool live, watch;
    bool held_by_fault; // with status.by_user and status.away, the reasons to be paused
    bool in_tick;
    double owed_ticks;
    uint64_t idle_at;              // status.visits, at the last frame of a pause
    double next_look, next_saving; // by system_seconds

    InputLog queue;
    bool buttons[BUTTON_COUNT];
    Bindings bindings;
    ARRAY(Driver) drivers;
    ARRAY(Effect) effects, handed_out;
    Text strings, handed_strings; // the name and text of each, one after another
    Snapshot before_preview;
};

// session_time.c

void session_update_pause(Session *session);
// Shows the game under the present files and values, without making that part of its past.
void session_try_present(Session *session);
void session_stop_trying(Session *session);
// Makes the tick that is shown the latest, under the present files and values.
void session_commit(Session *session);
bool session_has_player_driver(const Session *session);

// session_input.c

bool session_give_queued(Session *session, Error *error);
// Queues what makes the game agree with the buttons that are really down.
void session_match_buttons(Session *session);

// session_change.c

// Reloads whatever has been saved.
void session_look_at_files(Session *session);

// session_effects.c

Listener session_listener(Session *session);
// As session_fault, but the game goes on.
// Reports it, and keeps it as an EFFECT_PRINT of that name.
void session_show_line(Session *session, const char *name, const char *text);
void session_show_fault(Session *session, const Error *error);
// Call it when the values may have changed.
void session_find_best(Session *session);
void session_end_round(Session *session);
// Writes the saves, and shows any failure.
void session_save(Session *session);
