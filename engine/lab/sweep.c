#include "lab/sweep.h"

#include "lab/flap/narrowing.h"

void sweep_plan(Sweep *sweep, const Trial *model) {
    Settings settings = {0};
    sweep->trials = memory_zeroed((sweep->count + 1) * sizeof(Trial));
    for (size_t row = 0; row < sweep->count; row++) {
        for (size_t along = 0; along < sweep->grid.count; along++)
            settings_put(&settings, grid_setting(&sweep->grid, sweep->first + row, along));
        sweep->trials[row] = trial_make(&model->start, &settings, &model->skill, model->runs,
                                        model->tally.max_score);
        sweep->trials[row].measures_narrowing = true;
    }
    ARRAY_FREE(&settings);
}

void sweep_free(Sweep *sweep) {
    for (size_t row = 0; sweep->trials && row < sweep->count; row++)
        trial_free(&sweep->trials[row]);
    memory_free(sweep->trials);
    grid_free(&sweep->grid);
}

bool sweep_describe_narrowing(const Sweep *sweep, char *text, size_t size) {
    size_t narrowed = 0;
    double most = 0;
    for (const Trial *trial = sweep->trials; trial < sweep->trials + sweep->count; trial++) {
        double narrowing = trial_has_figures(trial) ? trial->narrowing : 0;
        narrowed += narrowing > 0;
        most = greater(most, narrowing);
    }
    if (narrowed > 0)
        string_format(
            text, size,
            "'" FAIRNESS_SWITCH "' narrowed the courses in %zu of %zu rows, taking out up to "
            "%.0f%% of the climbs and drops. That hides difficulty: compare --set " FAIRNESS_SWITCH
            "=false",
            narrowed, sweep->count, 100 * most);
    return narrowed > 0;
}
