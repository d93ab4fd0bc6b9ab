// What the graphs, the grid and lessons share. The state is tool_graphs.c's.
#pragma once

#include "draw/ui/plot.h"
#include "runtime/preview/step_trial.h"
#include "studio/measure/samples.h"
#include "studio/measure/slope.h"
#include "studio/shell/tool.h"

#define MEASURE_TAB "Measure"

typedef struct {
    Sampler sampler;
    bool shows_graphs, shows_grid;
    bool grid_fills_stage; // rather than the scene alone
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

// From spreadsheet.c.

typedef bool SheetWriter(const Studio *studio, const char *path, Error *error);

// Writes the present round as CSV.
bool spreadsheet_write(const Studio *studio, const char *path, Error *error);

// What an experiment found at each value of its slider.
typedef struct {
    const Tunable *slider;
    const char *name, *unit;
    const StepTrial *trials;
    size_t count;
} SheetResults;

bool spreadsheet_write_results(const Studio *studio, SheetResults results, const char *path,
                               Error *error);
// A file in that folder, named after the game, that does not exist yet.
Path spreadsheet_free_path(const Session *session, const char *folder);
// Writes a new file among the user's captures, and announces it.
void spreadsheet_capture(Studio *studio, SheetWriter *write);

// From tool_sheet.c. Lets the user choose the folder and the name.
void spreadsheet_save_as(Studio *studio, SheetWriter *write);
