// Playing a game to find its faults. Each run starts from tick 0, and is false with the script's
// error. Now and then it draws, since drawing can fail too.
#pragma once

#include "runtime/game/game.h"

typedef struct {
    Game *game;
    const Metrics *metrics;
    uint64_t seed;
    Tick ticks;         // played so far
    ARRAY(Name) states; // reached so far
    DrawList list;
} Playtest;

// Presses, holds and points at random.
bool playtest_mash(Playtest *playtest, Tick ticks, Error *error);
bool playtest_follow(Playtest *playtest, const InputLog *inputs, Error *error);
// Finds the files that the scripts plainly name, as in `sound "rare.wav"`, even where play does not
// reach.
bool playtest_find_assets(Game *game, Error *error);
void playtest_free(Playtest *playtest);

typedef struct {
    char name[160];
    size_t index;
} OwnCheck;

typedef ARRAY(OwnCheck) OwnChecks;

// Those that the game and its mods declared with `check`. A base's are about the base's values.
OwnChecks playtest_own_checks(Game *game);
bool playtest_run_check(Playtest *playtest, const OwnCheck *check, Error *error);
