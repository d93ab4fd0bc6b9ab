// A lesson: steps that a teacher moves through, each of which sets the game up in its own way. A
// step holds no pointers, so a copy of it outlives the script.
#pragma once

#include "script/answer_form.h"
#include "script/excerpt.h"

enum { MOST_STEP_NAMES = 4, MOST_STEP_GRAPHS = 3, MOST_STEP_VALUES = 24, MOST_CUES = 32 };

typedef struct {
    Name items[MOST_STEP_NAMES];
    size_t count;
} StepNames;

typedef struct {
    Setting items[MOST_STEP_VALUES];
    size_t count;
} StepValues;

// A press that the lesson makes. Times are seconds from the start of the step.
typedef struct {
    Name action;
    double at, held_for;
} Cue;

// A graph of a result against a slider, with a point for each run. Both are empty for none.
typedef struct {
    Name slider, measure;
} StepExperiment;

typedef struct {
    char title[160], text[1200];
    char question[400], answer[800]; // empty if it asks nothing
    AnswerForm form;
    StepValues values;
    StepValues answer_values; // with none, the game waits for the answer
    StepNames sliders, overlays, graphs, bodies;
    Cue cues[MOST_CUES];
    size_t cue_count;
    double seconds; // after which the run stops; 0 for never
    double speed;
    StepExperiment experiment;
    Excerpt code;
} LessonStep;

// 0 if the game is not a lesson.
size_t script_step_count(const Script *script);
Place script_lesson_place(const Script *script);
const LessonStep *script_step(const Script *script, size_t index);
