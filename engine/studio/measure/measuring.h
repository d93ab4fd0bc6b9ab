// What the graphs, the grid and lessons share. The state is tool_graphs.c's.
#pragma once

#include "draw/ui/plot.h"
#include "studio/measure/samples.h"
#include "studio/measure/slope.h"
#include "studio/shell/tool.h"

#define MEASURE_TAB "Measure"

typedef struct {
    Sampler sampler;
    bool shows_graphs, shows_grid;
    bool decimal_comma;
    double seconds;      // that the time axis covers at first, or 0
    Name step;           // of the lesson, or empty
    Axis page;           // of time that is showing
    bool scrubbing;      // which keeps that page from turning
    Readings offered;    // by the script, for the tab to list
    uint64_t offered_at; // one more than SessionStatus.loads was then
    Slope slopes[SAMPLED_GRAPHS];
    ARRAY(Vector) line; // working room
} Measuring;

static inline Measuring *measuring_of(const Studio *studio) {
    return studio_state(studio, &tool_graphs);
}

// From graph.c. Draws one of the selection's graphs; dragging in it moves the game in time.
void graph_widget(Studio *studio, Measuring *measuring, size_t index, Rect area);

// From spreadsheet.c. Writes the present round as CSV.
bool spreadsheet_write(const Studio *studio, const char *path, Error *error);
// The same, to a new file among the user's captures, which it announces.
void spreadsheet_export(Studio *studio, void *state);
