#include "lab/sweep.h"

#include <math.h>

// The last is only for a game that narrows its courses, and begins with the name of that switch.
static const Name COLUMNS[] = {{"runs"},        {"median"}, {"median_low"},
                               {"median_high"}, {"mean"},   {"mean_low"},
                               {"mean_high"},   {"capped"}, {"_narrowed"}};

void sweep_plan(Sweep *sweep, const Trial *model) {
    Settings settings = {0};
    sweep->trials = memory_zeroed((sweep->count + 1) * sizeof(Trial));
    for (size_t row = 0; row < sweep->count; row++) {
        for (size_t along = 0; along < sweep->grid.count; along++)
            settings_put(&settings, grid_setting(&sweep->grid, sweep->first + row, along));
        sweep->trials[row] = trial_make(&model->start, &settings, &model->skill, model->runs,
                                        model->tally.max_score);
        sweep->trials[row].measures_narrowing = sweep->narrower;
        sweep->trials[row].tally.metric = model->tally.metric;
    }
    ARRAY_FREE(&settings);
}

void sweep_free(Sweep *sweep) {
    for (size_t row = 0; sweep->trials && row < sweep->count; row++)
        trial_free(&sweep->trials[row]);
    memory_free(sweep->trials);
    grid_free(&sweep->grid);
}

size_t sweep_columns(const Sweep *sweep) {
    return COUNT_OF(COLUMNS) - !sweep->narrower;
}

Name sweep_column_name(const Sweep *sweep, size_t column) {
    Name name;
    string_format(name.text, sizeof name.text, "%s%s",
                  column + 1 == COUNT_OF(COLUMNS) ? sweep->narrower->name.text : "",
                  COLUMNS[column].text);
    return name;
}

double sweep_figure(const Sweep *sweep, size_t row, size_t column) {
    const Trial *trial = &sweep->trials[row];
    if (!trial_has_figures(trial))
        return NAN;
    Estimate median = tally_figure(&trial->tally, STATISTIC_MEDIAN);
    Estimate mean = tally_figure(&trial->tally, STATISTIC_MEAN);
    const double figures[COUNT_OF(COLUMNS)] = {
        (double)trial->runs, median.value, median.low, median.high,
        mean.value,          mean.low,     mean.high,  (double)trial->tally.capped,
        trial->narrowing};
    return round(figures[column] * 1000) / 1000;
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
            "'%s' narrowed the courses in %zu of %zu rows, taking out up to %.0f%% of the climbs "
            "and drops. That hides difficulty: compare --set %s=false",
            sweep->narrower->name.text, narrowed, sweep->count, 100 * most,
            sweep->narrower->name.text);
    return narrowed > 0;
}
