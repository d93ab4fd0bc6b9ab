// The scores of many rounds. It holds only counts, so rounds add up the same in any order. A round
// that was capped is a survivor: it is among those that reached each pipe, and never a death.
// Nor is a win.
#pragma once

#include "lab/metric.h"

typedef struct {
    int64_t rounds;
    int64_t wins, on_point; // of those
    int64_t first;          // the index of the earliest that was lost
} Endings;

typedef struct {
    Name name;
    int64_t deaths;
    int64_t on_point; // of those
} Cause;

typedef struct {
    int64_t max_score;
    Metric metric;
    int64_t runs, capped, wins, ticks;
    ARRAY(double) values;   // of a time or a read-out
    ARRAY(Endings) endings; // by score
    ARRAY(Cause) causes;    // the commonest first
    int64_t presses, surprises;
} Tally;

// With its 95% confidence interval, whose ends are NAN if there are too few rounds.
typedef struct {
    double value, low, high;
} Estimate;

void tally_add(Tally *tally, const Round *round, int64_t index);
void tally_merge(Tally *tally, const Tally *more);
// Call it before asking for figures. In a game with no goal, it decides which rounds were wins:
// those that ended on a point, if that is so of all at the top score and of no others.
void tally_settle(Tally *tally);
void tally_free(Tally *tally);

typedef enum { STATISTIC_MEDIAN, STATISTIC_MEAN } Statistic;

// Of the tally's metric; NAN if no round gave a number. For wins, both are their share.
Estimate tally_figure(const Tally *tally, Statistic statistic);
// Whether the rounds that were capped make that figure only the least that it could be.
bool tally_understates(const Tally *tally, Statistic statistic);

// Of the score. Both count a capped round at the cap, so they understate if there are many of
// those.
Estimate tally_mean(const Tally *tally);
// The highest score that at least half of the rounds reached.
Estimate tally_median(const Tally *tally);
// The median between whole scores, and carried on past the cap, so that a search has a slope.
double tally_smooth_median(const Tally *tally);
// The score that the given share of rounds stayed at or below.
int64_t tally_quantile(const Tally *tally, double share);
int64_t tally_highest(const Tally *tally);
int64_t tally_ended_at(const Tally *tally, int64_t score);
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
