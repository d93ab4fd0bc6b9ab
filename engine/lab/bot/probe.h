// What a person finds out in the first seconds with a game: which button starts it, and what a
// press does. A bot finds out the same way, by trying.
#pragma once

#include "lab/bot/referee.h"
#include "lab/flap/flight.h"

typedef enum {
    PROBE_NONE,   // `why_not` says what is missing
    PROBE_FLAP,   // one press lifts the player through pipes
    PROBE_POLICY, // the script says how to play
} ProbeKind;

typedef struct {
    ProbeKind kind;
    const char *why_not;
    bool has_rounds; // and `starter` starts one
    size_t starter;
    Flap flap;
    Goal goal;
    size_t crash_state;     // where a fall leads, if that is the end; or NOT_FOUND
    bool has_other_actions; // that play, rather than start or pause
} Probe;

// Plays `game`, which should be one that nobody is watching. False only if the game fails.
bool probe_game(Probe *probe, Game *game, Error *error);

// Outside a round, the starter is pressed at once and then after each of these pauses.
#define PROBE_PAUSE_MS 750
bool probe_start_is_due(const World *world);
// Plays from tick 0 until a round is on, or gives up. `log` may be NULL.
bool probe_start_round(const Probe *probe, Game *game, InputLog *log, Error *error);
// Presses one of the game's actions, and adds that to `log` unless it is NULL.
bool probe_press(Game *game, size_t action, InputLog *log, Error *error);
