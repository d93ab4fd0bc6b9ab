// A lesson's experiment: one result against one slider, with a point for each run.
#pragma once

#include "runtime/preview/step_trial.h"
#include "studio/measure/slope.h"
#include "studio/shell/tool.h"

typedef ARRAY(StepTrial) StepTrials; // in the order of their values

typedef struct {
    Hash subject;    // the game, the step and what it measures
    Hash conditions; // the files and the other sliders, which all of `trials` share
    StepTrials trials;
    StepTrials earlier;          // under the conditions before
    ARRAY(double) wanted;        // values that have yet to be tried, the next one last
    StepTrialRun run;            // of that one
    Tick watched;                // one more than the tick at which the run that is showing began
    bool lacked_result, counted; // that run
    Name unit;                   // of the results

    Scroll scroll;
    bool scrolls_to_present;
    Slope slope;
} Experiment;

// From experiment.c.

// NULL unless the step that is showing has an experiment.
const LessonStep *experiment_step(const Studio *studio);
const Tunable *experiment_slider(const Studio *studio);
// Asks for runs all along the slider.
void experiment_fill(Studio *studio, void *state);
void experiment_clear(Studio *studio, void *state);
// Each frame: notices that a run has ended, and works on those that are wanted.
void experiment_update(Studio *studio, void *state, double seconds);

// From experiment_results.c. The graph, the table and their buttons.
void experiment_results(Studio *studio, void *state, Rect area);

// From experiment_paths.c.

void experiment_draw_paths(Studio *studio, void *state, float point);
// Whether a path leaves the scene, which is then drawn smaller to make room for it.
bool experiment_overflows(Studio *studio, void *state);
void experiment_fit_stage(Studio *studio, void *state, Rect stage);
