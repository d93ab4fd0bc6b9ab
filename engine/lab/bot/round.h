// One round, played by a bot from tick 0 as fast as it will go.
#pragma once

#include "lab/bot/bot.h"
#include "lab/bot/referee.h"

typedef struct {
    uint64_t seed;
    double max_score;
    // If not NULL, it is called before every tick, and caps the round by returning false. The round
    // then ends at its first break.
    bool (*watch)(void *context, const World *world);
    void (*placed)(void *context, Pipe *pipe); // as in Listener
    void *context;
    InputLog *log;       // gets the presses, unless it is NULL
    const char *readout; // as for a referee
} RoundPlan;

// A round that can be played a little at a time. It is finished once the referee says so.
typedef struct {
    Bot *bot;
    Game *game;
    RoundPlan plan;
    Referee referee;

    const World *world;
    Tick wake, rest, stalls_at;
    double highest, deadline;
    unsigned steps;
    bool failed;
    Error *error;
} Match;

// The bot must have learnt this game, and be able to play it. Each is false if the game fails.
bool match_begin(Match *match, Bot *bot, Game *game, const RoundPlan *plan, Error *error);
// Stops soon after the deadline, which is by system_seconds.
bool match_play(Match *match, double deadline, Error *error);
// The whole of a match.
bool round_play(Bot *bot, Game *game, const RoundPlan *plan, Round *round, Error *error);
// The seed of the round `index` in a series. Series of different seeds have nothing in common.
uint64_t round_seed(uint64_t series, int64_t index);
