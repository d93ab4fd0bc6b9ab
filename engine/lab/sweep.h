// A trial for each cell of a grid, or of one stretch of it.
#pragma once

#include "lab/grid.h"
#include "lab/trial.h"

typedef struct {
    Grid grid;
    size_t first, count;     // the cells
    const Tunable *narrower; // as narrowing_switch gives it
    Trial *trials;           // one for each of those
} Sweep;

// Gives each cell a trial like `model`, with the same seeds, so that neighbours differ by their
// values and not by luck.
void sweep_plan(Sweep *sweep, const Trial *model);
void sweep_free(Sweep *sweep);
size_t sweep_columns(const Sweep *sweep);
Name sweep_column_name(const Sweep *sweep, size_t column);
// NAN if the row has no figures.
double sweep_figure(const Sweep *sweep, size_t row, size_t column);
// False, with nothing written, if no row's courses were narrowed.
bool sweep_describe_narrowing(const Sweep *sweep, char *text, size_t size);
