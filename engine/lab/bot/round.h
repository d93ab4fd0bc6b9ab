// One round, played by a bot from tick 0 as fast as it will go.
#pragma once

#include "lab/bot/bot.h"

typedef enum {
    ROUND_LOST,
    ROUND_CAPPED,  // it reached the goal
    ROUND_STALLED, // for ROUND_STALL_MS it neither ended nor bettered its score
} RoundEnd;

#define ROUND_STALL_MS 600000

typedef struct {
    uint64_t seed;
    double max_score;
    // If not NULL, it is called before every tick, and caps the round by returning false.
    bool (*watch)(void *context, const World *world);
    void (*placed)(void *context, Pipe *pipe); // as in Listener
    void *context;
    InputLog *log; // gets the presses, unless it is NULL
} RoundPlan;

typedef struct {
    RoundEnd end;
    double score;
    Tick ticks;
    Name cause; // of a loss: what the player hit, or ""
    int64_t presses, surprises;
} Round;

#define CAUSE_UPPER_PIPE "upper pipe"
#define CAUSE_LOWER_PIPE "lower pipe"
#define CAUSE_SCRIPT "the script" // it ended the round with nothing hit

// The bot must have learnt this game, and be able to play it. False if the game fails.
bool round_play(Bot *bot, Game *game, const RoundPlan *plan, Round *round, Error *error);
// The seed of the round `index` in a series. Series of different seeds have nothing in common.
uint64_t round_seed(uint64_t series, int64_t index);
