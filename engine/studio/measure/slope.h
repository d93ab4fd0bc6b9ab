// Measures the slope of a graph's line: between two of its points by a drag, or else at one.
#pragma once

#include "draw/ui/plot.h"

typedef struct {
    bool on;
    bool laid;       // until then it follows the graph's cursor
    Vector from, to; // where the drag began and ended, in the graph's units
} Slope;

// Call it with drawing clipped to the plot, as it is before plot_end.
// The points are in the order of their x.
void slope_draw(const Slope *slope, const Plot *plot, const Vector *points, size_t count,
                double cursor, const char *x_unit);
// Call it after plot_end, with the plot's whole area. While it is on, it takes drags in the plot.
void slope_widgets(Slope *slope, const Plot *plot, Rect area);
