// The part of a lesson's page where a pupil answers, or where the class sees what it answered.
#pragma once

#include "runtime/answers/results.h"
#include "studio/lesson/teaching.h"

#define GUESS_FIELD "guess"
#define PUPIL_FIELD "pupil"

typedef struct {
    HandIn work;
    bool seen[MOST_ANSWERS]; // the step's answer has been shown, so the guess stands
    bool handed_in;          // and nothing has changed since
    Hash judged;             // the run that `verdict` is about
    Name verdict;
    Results results; // of the files that were dropped on the window
} Answering;

// Rows for the page's column, under the question.
void answering_rows(Studio *studio, const LessonProgress *lesson);
// About how much room they take.
float answering_height(const Studio *studio, const LessonProgress *lesson);

// From answering.c.

Answering *answering_of(const Studio *studio);
// Starts afresh, or with the answers to this lesson that were never handed in.
void answering_begin(Studio *studio);
bool answering_is_open(const Studio *studio, const LessonProgress *lesson);
bool answering_offers_hand_in(const Studio *studio, const LessonProgress *lesson);
// The pupil's answer to the step that is showing, or NULL.
const Answer *answering_given(const Studio *studio, const LessonProgress *lesson);
void answering_guess(Studio *studio, const LessonProgress *lesson, const char *typed);
// Judges the sliders' present values, and keeps them unless an earlier try won and this did not.
void answering_judge(Studio *studio, const LessonProgress *lesson);
void answering_hand_in(Studio *studio);
void answering_save_table(Studio *studio);
