// What a person finds out in the first seconds with a game: which button starts it, and what a
// press does. A bot finds out the same way, by trying.
#pragma once

#include "lab/flap/flight.h"
#include "runtime/game/game.h"

typedef enum {
    KNACK_NONE,   // `why_not` says what is missing
    KNACK_FLAP,   // one press lifts the player through pipes
    KNACK_POLICY, // the script says how to play
} KnackKind;

typedef struct {
    KnackKind kind;
    const char *why_not;
    bool has_rounds; // and `starter` starts one
    size_t starter;
    Flap flap;
} Knack;

// Plays `game`, which should be one that nobody is watching. False only if the game fails.
bool knack_learn(Knack *knack, Game *game, Error *error);

// Outside a round, the starter is pressed at once and then after each of these pauses.
#define KNACK_PAUSE_MS 750
bool knack_start_is_due(const World *world);
// Plays from tick 0 until a round is on, or gives up. `log` may be NULL.
bool knack_start_round(const Knack *knack, Game *game, InputLog *log, Error *error);
// Presses one of the game's actions, and adds that to `log` unless it is NULL.
bool knack_press(Game *game, size_t action, InputLog *log, Error *error);
