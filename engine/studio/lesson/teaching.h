// What the other tools need to know of a lesson.
#pragma once

#include "runtime/author/share.h"
#include "script/lesson.h"
#include "studio/shell/tool.h"

// A lesson pauses and slows the game by itself, which should not bring up the time controls.
bool teaching_is_on(const Studio *studio);
// Puts the step in a share, and keeps of the step's values only those that have been changed.
void teaching_add_step(const Studio *studio, Share *share);
// The predicted path would give an answer away, so a step has to ask for it.
bool teaching_hides_path(const Studio *studio);

typedef struct {
    size_t index, count; // of steps; the count is 0 if the game is not a lesson
    bool revealed;
    const LessonStep *step;
    Tick began;      // the run that is showing
    bool taken_over; // by a person's own presses
} LessonProgress;

LessonProgress teaching_progress(const Studio *studio);
// Whether the step has a question whose answer has yet to be shown.
bool teaching_is_asking(const Studio *studio);
