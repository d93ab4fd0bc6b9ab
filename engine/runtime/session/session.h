// A game being played: the clock, the timeline, reloading, recording and saves. It knows nothing of
// windows, so `pipit sim` and the window run the same code.
#pragma once

#include "runtime/game/timeline.h"
#include "runtime/record/recording.h"
#include "runtime/session/bindings.h"

typedef struct Session Session;

typedef struct {
    GameNames games;
    const Settings *settings; // may be NULL, as may every pointer below
    const char *preset;
    uint64_t seed;
    double start_score;
    size_t step;               // of a lesson, from 1, where the settings win over the step's; or 0
    const InputLog *data;      // INPUT_DATA to start with, such as a level
    const char *record_to;     // written by session_finish
    const char *slot;          // whose saves it has, if not those of its games
    const Recording *playback; // instead of everything above; it must outlive the session
    bool live;  // in a window: keeps history, survives errors, reads and writes saves
    bool watch; // reloads when a file is saved
} Launch;

Session *session_open(const Launch *launch, Error *error);
// Plays another game in the same Session, or fails and leaves it as it was. `live` and `watch`
// stay as they are. A recording that is being made is written first, and ends there.
bool session_switch(Session *session, const Launch *launch, Error *error);
// Writes the recording and the saves. With no window, the game must also have a hash to report.
bool session_finish(Session *session, Error *error);
void session_close(Session *session);

// The Game, and with it the Assets, is another one after session_switch.
Game *session_game(const Session *session);
const Timeline *session_timeline(const Session *session);
// The recording that it was opened with, or NULL.
const Recording *session_playback(const Session *session);

typedef struct {
    bool paused;
    bool by_user;   // with session_pause or session_seek, whatever other reason there is
    bool away;      // paused until the next press, because the window lost the focus
    bool replaying; // following a recording, until a change or session_take_over
    bool ended;     // the recording has run out
    bool counts;    // this round can set a best score
    double speed;
    double between;    // for Shot.between
    bool has_fault;    // a script's error, which stands until a load succeeds
    Error fault;       // "file:line: cause"
    uint64_t visits;   // grows whenever the game ticks, changes or is moved in time
    uint64_t loads;    // grows whenever the script is loaded again, and with each session_switch
    uint64_t restarts; // grows when that starts play again
    uint64_t games;    // grows with each session_switch
    size_t step;       // Launch.step
} SessionStatus;

const SessionStatus *session_status(const Session *session);

// Time.

// Runs the ticks that `seconds` of real time call for, at most 0.25 s of them, and checks the
// files.
void session_advance(Session *session, double seconds);
// Exactly one tick. A live session survives a failure: it goes back to the tick before and pauses.
bool session_step(Session *session, Error *error);
void session_pause(Session *session);
// After a rewind this cuts off the future, and goes on with the present files and values.
void session_resume(Session *session);
// Stops following the recording, so that the rest is played rather than watched.
void session_take_over(Session *session);
// Pauses a round that a person is playing, until the next press.
void session_leave(Session *session);
void session_set_speed(Session *session, double speed);
// Pauses at a tick of the timeline, shown with the present files and values.
void session_seek(Session *session, Tick tick);
// From now on no seek goes back past the tick that is shown.
void session_fix_past(Session *session);

// A silent game_preview from the tick that is shown, under the present values.
void session_preview(Session *session, void (*look)(void *context, Game *game), void *context);
// That tick under the values that it was played with, or NULL if they are the present ones.
const Snapshot *session_as_played(const Session *session);

// Input.

// A key or button from a person, for the next tick. False if the game does not bind it.
bool session_button(Session *session, Button button, bool down);
bool session_binds(const Session *session, Button button);
// The player's own choice of buttons, to read or change. It starts empty.
Bindings *session_bindings(Session *session);
// Queues any other input for the next tick.
void session_queue(Session *session, const Input *input);
// Gives the game an input at once. For drivers.
bool session_apply(Session *session, const Input *input, Error *error);

// Something other than a person that plays, or that watches each tick. Either hook may be NULL.
typedef struct {
    void *context;
    bool (*before_tick)(void *context, Session *session, Error *error);
    void (*after_tick)(void *context, Session *session);
    bool plays; // so its rounds set no best score
} Driver;

// The context identifies a driver. Drivers stay through session_switch.
void session_add_driver(Session *session, Driver driver);
void session_remove_driver(Session *session, const void *context);

// Changes. On failure the game is as it was; a live session also shows the error as its fault.

// The present overrides: --set, the preset and the sliders.
const Settings *session_settings(const Session *session);
bool session_set(Session *session, const Settings *settings, Error *error);
// Reads the files again. `main_text`, if not NULL, stands in for the game's script.
bool session_reload(Session *session, const Text *main_text, Error *error);
// Goes on, as after a reload, with a copy of the game whose script has the same name.
bool session_move(Session *session, const char *script, Error *error);
// With the same seed and the present values.
bool session_restart(Session *session, double start_score, Error *error);

// What the outside should hear and show.

typedef struct {
    const Effect *items;
    size_t count;
} Effects;

// Sounds, messages for tools, and lines to show: EFFECT_PRINT has the name "" for a script's print,
// "conflict" for what a change could not apply to play, and "notice" for the engine's other lines,
// such as "gravity 0.42 → 0.6". Only a live session keeps them. Each is given once, and lasts until
// the next call.
Effects session_effects(Session *session);
PRINTF_LIKE(2, 3) void session_notice(Session *session, const char *format, ...);
// Shows an error that happened outside a tick, such as in drawing or decoding, and pauses.
void session_fault(Session *session, const Error *error);

// A name for this game that is safe in a path, for what tools keep under folder_for_user.
Name session_slot(const Session *session);
