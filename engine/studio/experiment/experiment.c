// Gathers an experiment's points. Each comes from a preview of the whole step, so it is right even
// if the run that asked for it is cut short or rewound.
#include "studio/experiment/experiment.h"

#include "studio/lesson/teaching.h"

enum { CURVE_STEPS = 20, MOST_TRIALS = 200 };

const Tunable *experiment_slider(const Studio *studio) {
    return studio_tunable(studio, teaching_progress(studio).step->experiment.slider.text);
}

const LessonStep *experiment_step(const Studio *studio) {
    LessonProgress progress = teaching_progress(studio);
    return progress.count > 0 && experiment_slider(studio) ? progress.step : NULL;
}

static void free_trials(StepTrials *trials) {
    for (size_t i = 0; i < trials->count; i++)
        ARRAY_FREE(&trials->items[i].path);
    ARRAY_FREE(trials);
    *trials = (StepTrials){0};
}

void experiment_clear(Studio *studio, void *state) {
    (void)studio;
    Experiment *experiment = state;
    free_trials(&experiment->trials);
    free_trials(&experiment->earlier);
    step_trial_stop(&experiment->run);
    experiment->wanted.count = 0;
}

static size_t place_of(const StepTrials *trials, double value) {
    size_t index = 0;
    while (index < trials->count && trials->items[index].value < value)
        index++;
    return index;
}

// Takes over the trial's path, unless it has that value already.
static void keep(StepTrials *trials, StepTrial *trial) {
    size_t index = place_of(trials, trial->value);
    if (trials->count == MOST_TRIALS ||
        (index < trials->count && trials->items[index].value == trial->value))
        return;
    *ARRAY_PUSH(trials) = *trial;
    memmove(&trials->items[index + 1], &trials->items[index],
            (trials->count - 1 - index) * sizeof *trial);
    trials->items[index] = *trial;
    *trial = (StepTrial){0};
}

static void want(Experiment *experiment, double value) {
    step_trial_stop(&experiment->run);
    *ARRAY_PUSH(&experiment->wanted) = value;
}

void experiment_fill(Studio *studio, void *state) {
    const Tunable *slider = experiment_step(studio) ? experiment_slider(studio) : NULL;
    if (!slider)
        return;
    double gap = axis_step(slider->max - slider->min, CURVE_STEPS);
    SliderRange range = {slider->min, slider->max, .step = gap};
    if (slider->step > 0)
        range.step = ceil(gap / slider->step - 1e-9) * slider->step;
    ((Experiment *)state)->wanted.count = 0;
    for (int i = CURVE_STEPS + 1; i > 0; i--)
        want(state, clamp(slider_stepped(range, slider->min, i), slider->min, slider->max));
    want(state, slider->min);
}

static Hash conditions_of(const Studio *studio) {
    const Setup *setup = game_setup(session_game(studio->session));
    const Tunables *tunables = studio_tunables(studio);
    const Tunable *slider = experiment_slider(studio);
    Hash hash = HASH_START;
    for (size_t i = 0; i < setup->files.count; i++)
        hash = hash_integer(hash, setup->files.items[i]->hash);
    for (size_t i = 0; i < tunables->all.count; i++)
        if (&tunables->all.items[i] != slider)
            hash = hash_bytes(hash, &tunables->all.items[i].value, sizeof(double));
    return hash;
}

// Points that were found under other conditions are not on the same curve.
static void follow_conditions(Studio *studio, Experiment *experiment) {
    Hash conditions = conditions_of(studio);
    if (conditions == experiment->conditions)
        return;
    experiment->conditions = conditions;
    experiment->wanted.count = 0;
    step_trial_stop(&experiment->run);
    if (experiment->trials.count == 0)
        return;
    free_trials(&experiment->earlier);
    experiment->earlier = experiment->trials;
    experiment->trials = (StepTrials){0};
}

static void follow_step(Studio *studio, Experiment *experiment, const LessonStep *step) {
    Hash game = hash_integer(HASH_START, session_status(studio->session)->games);
    Hash subject = step ? hash_integer(game, teaching_progress(studio).index) : 0;
    if (step)
        subject = hash_string(hash_string(subject, step->experiment.slider.text),
                              step->experiment.measure.text);
    if (subject == experiment->subject)
        return;
    experiment_clear(studio, experiment);
    experiment->subject = subject;
    experiment->watched = 0;
    experiment->slope = (Slope){.on = false};
}

// A run counts when its time is up, or sooner if its result turns up, as a range does on landing.
static void watch_run(Studio *studio, Experiment *experiment, const LessonStep *step) {
    Tick began = teaching_progress(studio).began, ticks = studio_world(studio)->tick - began;
    if (experiment->watched != began + 1 || ticks == 0)
        experiment->counted = experiment->lacked_result = false;
    experiment->watched = began + 1;
    if (experiment->counted)
        return;
    bool has_result =
        !isnan(step_trial_measure(session_game(studio->session), step, &experiment->unit));
    experiment->counted = (has_result && experiment->lacked_result) ||
                          ticks >= rules_ticks(studio_world(studio)->rules, step->seconds * 1000);
    experiment->lacked_result = !has_result;
    if (experiment->counted)
        want(experiment, experiment_slider(studio)->value);
}

static void work(Studio *studio, Experiment *experiment, const LessonStep *step) {
    experiment->run.trial.value = experiment->wanted.items[experiment->wanted.count - 1];
    studio_redraw(studio);
    if (!step_trial_advance(&experiment->run, studio->session, step, PREVIEW_SLICE_SECONDS))
        return;
    keep(&experiment->trials, &experiment->run.trial);
    step_trial_stop(&experiment->run);
    experiment->wanted.count--;
    experiment->scrolls_to_present = true;
}

void experiment_update(Studio *studio, void *state, double seconds) {
    (void)seconds;
    Experiment *experiment = state;
    const LessonStep *step = experiment_step(studio);
    follow_step(studio, experiment, step);
    if (!step || session_status(studio->session)->has_fault)
        return;
    follow_conditions(studio, experiment);
    watch_run(studio, experiment, step);
    if (experiment->wanted.count > 0)
        work(studio, experiment, step);
}
