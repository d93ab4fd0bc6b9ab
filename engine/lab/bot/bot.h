// A bot plays with the same inputs as a person, and sees only what is on the screen.
#pragma once

#include "lab/bot/probe.h"
#include "lab/bot/skill.h"
#include "lab/input_sink.h"

typedef struct Bot Bot;

Bot *bot_create(const Skill *skill);
// NULL is allowed. Close the session first, or remove the driver, whose context is the bot.
void bot_free(Bot *bot);

// In a session it plays round after round, and fails if the game is one that it cannot play.
Driver bot_driver(Bot *bot);

// Without a session: learn the game once, and then for each round begin it and let the bot act.

// Plays `game`, which nobody should be watching. False only if the game fails.
bool bot_learn(Bot *bot, Game *game, Error *error);
const Probe *bot_probe(const Bot *bot);
// NULL if it can play the game that it has learnt.
const char *bot_why_not(const Bot *bot);
void bot_begin(Bot *bot, uint64_t seed);

// Makes its moves for the coming tick.
bool bot_act(Bot *bot, Game *game, InputSink sink, Error *error);
// It has nothing to do until that many ticks are complete, or the score changes.
Tick bot_wake(const Bot *bot);
// The same, or later, for as long as the game only coasts.
Tick bot_rest(const Bot *bot);
// In this round: how often it pressed, and how often the player had not moved as it foresaw.
void bot_count_presses(const Bot *bot, int64_t *presses, int64_t *surprises);
