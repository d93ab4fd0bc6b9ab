// A trial for each cell of a grid, or of one stretch of it.
#pragma once

#include "lab/explore/explorer.h"
#include "lab/grid.h"
#include "lab/trial.h"

typedef struct {
    double reached;                        // 1 or 0, or NAN with no goal
    double things, things_reached, places; // NAN if the search stopped at the goal
} ReachRow;

typedef struct {
    Grid grid;
    size_t first, count;     // the cells
    const Tunable *narrower; // as narrowing_switch gives it
    Trial *trials;           // one for each of those
    ReachRow *reaches;       // likewise, if it searches rather than plays rounds
    bool seeks_goal;         // and those searches stop there
} Sweep;

// Gives each cell a trial like `model`, with the same seeds, so that neighbours differ by their
// values and not by luck.
void sweep_plan(Sweep *sweep, const Trial *model);
// Searches each cell in place of playing its trial, which keeps only the status and the remark.
void sweep_explore(Sweep *sweep, const Search *search, const Crew *crew);
void sweep_free(Sweep *sweep);
size_t sweep_columns(const Sweep *sweep);
Name sweep_column_name(const Sweep *sweep, size_t column);
// NAN if the row has no figures.
double sweep_figure(const Sweep *sweep, size_t row, size_t column);
// What a chart shows of a row. Of a search, that is the share of things, or else the goal.
Estimate sweep_estimate(const Sweep *sweep, size_t row, Statistic statistic);
// False, with nothing written, if no row's courses were narrowed.
bool sweep_describe_narrowing(const Sweep *sweep, char *text, size_t size);
