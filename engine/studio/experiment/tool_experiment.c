// Shows a step's experiment under the game.
#include "studio/experiment/experiment.h"
#include "studio/lesson/teaching.h"

enum { TALLEST_STRIP = 260 };

static bool has_experiment(Studio *studio, void *state) {
    (void)state;
    return experiment_step(studio) != NULL;
}

static float strip_height(Studio *studio, void *state) {
    return has_experiment(studio, state)
               ? fminf(floorf(studio->ui.bounds.height * 0.34F), TALLEST_STRIP)
               : 0;
}

// The whole curve would give the answer away.
static void fill_unless_asking(Studio *studio, void *state) {
    if (!teaching_is_asking(studio))
        experiment_fill(studio, state);
}

static void stop(Studio *studio, void *state) {
    experiment_clear(studio, state);
    ARRAY_FREE(&((Experiment *)state)->wanted);
}

static const ToolKey KEYS[] = {
    {"ctrl+g", "Fill in the curve", fill_unless_asking, .listed = has_experiment},
    {0},
};

const Tool tool_experiment = {
    .order = 51, // after the lesson, and under the grid's dots
    .state_size = sizeof(Experiment),
    .stop = stop,
    .switched = experiment_clear,
    .keys = KEYS,
    .update = experiment_update,
    .overlay = experiment_draw_paths,
    .below = {strip_height, experiment_results},
    .has_stage = experiment_overflows,
    .stage = experiment_fit_stage,
};
