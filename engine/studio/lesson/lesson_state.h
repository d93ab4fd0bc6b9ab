// A lesson in progress. tool_lesson.c runs it, and lesson_page.c shows it.
#pragma once

#include "script/lesson.h"
#include "studio/lesson/teaching.h"

typedef enum { LESSON_STAY, LESSON_RUN_AGAIN, LESSON_SET_UP } LessonRequest;

typedef struct {
    uint64_t game; // SessionStatus.games
    size_t count;  // of steps; 0 if the game is not a lesson
    size_t index;
    LessonStep step;
    Settings given; // the values that the game was opened with
    bool as_shared; // the step is the one that it was opened at, so those values win
    bool revealed;
    LessonRequest request; // carried out between frames

    Tick began;      // the tick at which this run began
    Hash values;     // the settings that it began with
    bool taken_over; // by a person, which ends the step's own presses and its time limit
    uint64_t loads;
    bool wants_room;
    Scroll scroll;
    float sliders_height;
    bool scrolls_to_answer;
} Teaching;

void teaching_forward(Studio *studio, void *state);
void teaching_back(Studio *studio, void *state);

float lesson_page_width(Studio *studio, void *state);
void lesson_page(Studio *studio, void *state, Rect area);
