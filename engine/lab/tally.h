// The scores of many rounds. It holds only counts, so rounds add up the same in any order. A round
// that was capped is a survivor: it is among those that reached each pipe, and never a death.
#pragma once

#include "lab/bot/round.h"

typedef struct {
    int64_t rounds;
    int64_t first; // the index of the earliest
} Deaths;

typedef struct {
    Name name;
    int64_t deaths;
} Cause;

typedef struct {
    int64_t max_score;
    int64_t runs, capped, ticks;
    ARRAY(Deaths) deaths; // by score
    ARRAY(Cause) causes;  // the commonest first
    int64_t presses, surprises;
} Tally;

// With its 95% confidence interval, whose ends are NAN if there are too few rounds.
typedef struct {
    double value, low, high;
} Estimate;

void tally_add(Tally *tally, const Round *round, int64_t index);
void tally_merge(Tally *tally, const Tally *more);
void tally_free(Tally *tally);

// Both count a capped round at the cap, so they understate if there are many of those.
Estimate tally_mean(const Tally *tally);
// The highest score that at least half of the rounds reached.
Estimate tally_median(const Tally *tally);
// The median between whole scores, and carried on past the cap, so that a search has a slope.
double tally_smooth_median(const Tally *tally);
// The score that the given share of rounds stayed at or below.
int64_t tally_quantile(const Tally *tally, double share);
int64_t tally_highest(const Tally *tally);
int64_t tally_deaths_at(const Tally *tally, int64_t score);
// The earliest round that was lost nearest to the median, or -1 if none was lost.
int64_t tally_typical_death(const Tally *tally);

// Appends "lower pipe 60%, floor 40%".
void tally_describe_causes(const Tally *tally, Text *text);

// A share, with Wilson's interval.
Estimate estimate_share(int64_t part, int64_t whole);

// A run of scores, for walking along the survival curve. Begin with every round `alive`, and `end`
// at the score that rounds start from.
typedef struct {
    int64_t first, end;
    int64_t reached, alive; // the rounds that scored `first`, and `end`
    Estimate risk;          // of losing before each next point
} Stretch;

// Moves on to the next `length` scores. False if no round played any of them.
bool tally_next_stretch(const Tally *tally, Stretch *stretch, int64_t length);
