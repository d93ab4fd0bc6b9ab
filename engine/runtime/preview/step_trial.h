// One run of a lesson's experiment, made in a preview: the step from its start to its end, with the
// experiment's slider at one value.
#pragma once

#include "runtime/preview/preview.h"
#include "script/lesson.h"

typedef struct {
    double value;       // of the slider
    double result;      // NAN if the run failed, or ended with nothing to measure
    ARRAY(Vector) path; // across and up from the origin, in the game's unit of length
} StepTrial;

// Zero it, and set the trial's value.
typedef struct {
    StepTrial trial;
    Preview preview;
    bool begun;
    Tick first;
} StepTrialRun;

// Works for about `seconds`. True once the trial is complete.
bool step_trial_advance(StepTrialRun *run, Session *session, const LessonStep *step,
                        double seconds);
void step_trial_stop(StepTrialRun *run);

// The body that a step measures first, or NULL.
const Body *step_trial_body(const World *world, const LessonStep *step);
// What the experiment measures, as it is at present, or NAN.
double step_trial_measure(Game *game, const LessonStep *step, Name *unit);

// Whether a cue has an input to give, that many ticks into its step.
bool cue_input(const Cue *cue, const Rules *rules, Tick now, Input *input);
// Gives the game those inputs, and steps it.
bool step_play_tick(const LessonStep *step, Game *game, Tick now, Error *error);
