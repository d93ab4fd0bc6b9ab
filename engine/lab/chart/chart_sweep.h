// A sweep as a picture: a curve for one tunable, a heat map for two, and a map for each combination
// of any others.
#pragma once

#include "draw/ui/plot.h"
#include "lab/sweep.h"

enum { MAX_HEAT_MAPS = 16 };

size_t chart_sweep_maps(const Grid *grid);
// The size that suits it, in points.
Point chart_sweep_size(const Grid *grid);
void chart_sweep(Ui *ui, Rect area, const char *heading, const Sweep *sweep);
