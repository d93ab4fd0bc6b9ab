// Solves for the values that give the scores wanted. The search plays one series of seeds
// throughout, so that it compares values and not luck. The answer is then judged on another.
#pragma once

#include "lab/trial.h"

enum { MAX_TARGETS = 8, MAX_KNOBS = 12 };

typedef struct {
    Skill skill;
    Metric metric;
    Statistic statistic;
    double wanted;
    Estimate got; // on fresh seeds
    bool capped;  // so `got` is only the least that it could be
    bool met;
} Target;

typedef struct {
    Name name;
    double low, high;
    double quantum; // values are multiples of this
    double was, value;
} Knob;

typedef struct {
    GameStart start;
    Target targets[MAX_TARGETS];
    Knob knobs[MAX_KNOBS];
    size_t target_count, knob_count;
    int64_t runs;
    double tolerance; // a share of each target, or of all rounds for wins; a score may always be
                      // half a point off

    bool reached;
    bool unsure; // it was not, but so few rounds were played that this may be luck
    int64_t tries, fresh_runs;
    char doubt[400]; // a trial's remark about the answer, or ""
} Fit;

// Over the slider's range, to a tenth of its step, or in whole numbers if it has only those.
Knob knob_for(const Tunable *tunable);
Setting knob_setting(const Knob *knob, double value);
// Leaves the best values found in the knobs, whether or not they reach the targets.
bool fit_solve(Fit *fit, const Crew *crew, Error *error);
