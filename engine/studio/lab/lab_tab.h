// The Lab tab. tool_lab.c keeps its figures up to date, and lab_results.c shows them.
#pragma once

#include "lab/trial_worker.h"
#include "studio/shell/tool.h"

typedef struct {
    TrialWorker *worker;
    TrialResults *now, *before;
    Setup *setup; // with the next two, what is being measured
    double start_score;
    uint64_t games;
    uint64_t version, first_version; // counts changes to those; the latter, of this game
    double changed_at;
    bool keeps_before; // the next results push `now` aside
    Metric metric;
    Tally own, own_before;
    Referee referee;      // of the round that is being played
    ARRAY(Round) rounds;  // that `own` holds
    bool round_is_listed; // as the last of those
    bool round_counts;    // as the session last said while it was on

    Bot *bot;
    size_t playing; // which of SKILLS, if there is a bot
    bool bot_failed;
    Error bot_error;
} LabTab;

// Hands the game to one of SKILLS, or takes it back.
void lab_toggle_bot(Studio *studio, LabTab *lab, size_t level);
// Starts again, to measure something else.
void lab_choose_metric(LabTab *lab, Metric metric);
void lab_results(Studio *studio, void *state);
