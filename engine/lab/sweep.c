#include "lab/sweep.h"

#include <math.h>

// The last is only for a game that narrows its courses, and begins with the name of that switch.
static const Name COLUMNS[] = {{"runs"},        {"median"}, {"median_low"},
                               {"median_high"}, {"mean"},   {"mean_low"},
                               {"mean_high"},   {"capped"}, {"_narrowed"}};

static const Name REACH_COLUMNS[] = {{"reached"}, {"things_reached"}, {"things"}, {"places"}};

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

static void note_reach(Trial *trial, ReachRow *row, const Reach *reach) {
    *row = (ReachRow){reach->goal == NOT_FOUND ? NAN : reach_has_goal(reach),
                      (double)reach_count(reach, OBSERVED_THING, false),
                      (double)reach_count(reach, OBSERVED_THING, true), (double)reach->places};
    if (reach->status == SEARCH_AT_GOAL)
        *row = (ReachRow){1, NAN, NAN, NAN};
    trial->status = TRIAL_DONE;
    Error error;
    if (!reach_met_no_error(reach, &error))
        trial_remark(trial, TRIAL_FAILED, error.text);
}

typedef struct {
    const Crew *crew;
    double done, each; // shares of the whole sweep
} SweepProgress;

static bool carry_on(void *context, double share) {
    const SweepProgress *progress = context;
    return crew_carries_on(progress->crew, progress->done + share * progress->each);
}

void sweep_explore(Sweep *sweep, const Search *search, const Crew *crew) {
    sweep->reaches = memory_zeroed((sweep->count + 1) * sizeof(ReachRow));
    sweep->seeks_goal = search->stops_at_goal;
    SweepProgress progress = {crew, 0, 1 / (double)sweep->count};
    Reach reach = {0};
    for (size_t row = 0; row < sweep->count && carry_on(&progress, 0); row++) {
        Trial *trial = &sweep->trials[row];
        Error error;
        if (!explore(&trial->start, search, &(Crew){crew->jobs, carry_on, &progress}, &reach,
                     &error))
            trial_remark(trial, TRIAL_UNABLE, error.text);
        else if (reach.status != SEARCH_GOING)
            note_reach(trial, &sweep->reaches[row], &reach);
        progress.done += progress.each;
    }
    reach_free(&reach);
}

void sweep_free(Sweep *sweep) {
    for (size_t row = 0; sweep->trials && row < sweep->count; row++)
        trial_free(&sweep->trials[row]);
    memory_free(sweep->trials);
    memory_free(sweep->reaches);
    grid_free(&sweep->grid);
}

size_t sweep_columns(const Sweep *sweep) {
    return sweep->reaches ? COUNT_OF(REACH_COLUMNS) : COUNT_OF(COLUMNS) - !sweep->narrower;
}

Name sweep_column_name(const Sweep *sweep, size_t column) {
    if (sweep->reaches)
        return REACH_COLUMNS[column];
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
    if (sweep->reaches) {
        ReachRow reach = sweep->reaches[row];
        return (double[]){reach.reached, reach.things_reached, reach.things, reach.places}[column];
    }
    Estimate median = tally_figure(&trial->tally, STATISTIC_MEDIAN);
    Estimate mean = tally_figure(&trial->tally, STATISTIC_MEAN);
    const double figures[COUNT_OF(COLUMNS)] = {
        (double)trial->runs, median.value, median.low, median.high,
        mean.value,          mean.low,     mean.high,  (double)trial->tally.capped,
        trial->narrowing};
    return round(figures[column] * 1000) / 1000;
}

Estimate sweep_estimate(const Sweep *sweep, size_t row, Statistic statistic) {
    if (!trial_has_figures(&sweep->trials[row]))
        return (Estimate){NAN, NAN, NAN};
    if (!sweep->reaches)
        return tally_figure(&sweep->trials[row].tally, statistic);
    ReachRow reach = sweep->reaches[row];
    return (Estimate){sweep->seeks_goal ? reach.reached : reach.things_reached / reach.things, NAN,
                      NAN};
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
