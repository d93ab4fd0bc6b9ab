// A trial is one bot playing many rounds of one game. Each round has a seed of its own, so the
// result does not depend on how the rounds are shared among threads.
#pragma once

#include "lab/bot/round.h"
#include "lab/tally.h"
#include "lab/work.h"

enum { DEFAULT_MAX_SCORE = 200, HIGHEST_MAX_SCORE = 1000000 };

typedef enum {
    TRIAL_UNFINISHED,
    TRIAL_DONE,
    TRIAL_DOUBTFUL, // the figures may say more about the bot than about the game
    TRIAL_UNABLE,   // the bot cannot play this game, so there are no figures
    TRIAL_FAILED,   // the script did
} TrialStatus;

typedef struct {
    GameStart start; // the trial owns the setup; the seed is that of the series
    Skill skill;
    int64_t runs;

    char *remark;     // why it is doubtful, unable or failed
    int64_t stuck_at; // the round that the remark is about
    Tally tally;
    double narrowing; // as narrowing_measure gives it
    TrialStatus status;
    bool measures_narrowing;
    bool follows_pipes, has_other_actions;
} Trial;

// `changes`, which may be NULL, go on top of the start's own settings.
Trial trial_make(const GameStart *start, const Settings *changes, const Skill *skill, int64_t runs,
                 int64_t max_score);
void trial_free(Trial *trial);
void trial_remark(Trial *trial, TrialStatus status, const char *text);

static inline bool trial_has_figures(const Trial *trial) {
    return trial->status == TRIAL_DONE || trial->status == TRIAL_DOUBTFUL;
}

// Several trials that are being played.
typedef struct Batch Batch;

Batch *batch_create(Trial *trials, size_t count, unsigned jobs);
// Plays until the deadline. True once every trial is finished.
bool batch_work(Batch *batch, double deadline);
// The trials stay, finished or not.
void batch_free(Batch *batch);

// The whole of a batch. False if the work was stopped, which leaves some trials unfinished.
bool trials_run(Trial *trials, size_t count, const Crew *crew);
