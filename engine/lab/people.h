// The rounds that people played, from their recordings, and the bot that plays most like them.
#pragma once

#include "lab/trial.h"

// A game with particular values. Rounds can be compared only within one.
typedef struct {
    Hash key;
    Setup *setup;
    double start_score;
    int64_t rounds;
} Edition;

typedef struct {
    Round round;
    size_t file; // as the caller counts them
    size_t edition;
} PlayedRound;

// Zeroed, it has none.
typedef struct {
    ARRAY(Edition) editions;
    ARRAY(PlayedRound) rounds;
    int64_t unfinished; // or spoilt by a change of values in the middle
} People;

// Plays it, and adds its rounds only if it verifies. `readout` may be NULL.
bool people_add(People *people, const Recording *recording, size_t file, const char *readout,
                Error *error);
// The one with the most rounds. There must be a round.
size_t people_commonest(const People *people);
void people_free(People *people);

// The timing error at which a bot's mean score is that of the trial, with the errors for the ends
// of its interval. NAN if the game is not one of pipes, or there is no such error.
Estimate people_fit_error(const Trial *trial, const Crew *crew);
