// The file that a pupil hands in. docs/formats.md describes it.
#pragma once

#include "base/file.h"
#include "script/lesson.h"

enum { ANSWER_SIZE = 400, MOST_ANSWERS = 200 };

typedef struct {
    size_t step; // from 1
    char ask[ANSWER_SIZE];
    char text[ANSWER_SIZE];          // a guess; a number has a decimal point
    Setting values[MOST_STEP_NAMES]; // of the step's sliders
    size_t value_count;
    uint64_t seed; // of a challenge's run
    bool won;
} Answer;

typedef struct {
    Name name, lesson; // the pupil's, and the lesson's title
    ARRAY(Answer) answers;
} HandIn;

// A step's question, or its challenge's goal.
const char *step_ask(const LessonStep *step);
// NULL if that step has none.
Answer *hand_in_find(const HandIn *hand_in, size_t step);
// Replaces any answer to the same step.
void hand_in_put(HandIn *hand_in, const Answer *answer);

// Whether the file says that it is one, even if it is damaged.
bool hand_in_recognise(const char *path);
// Free the hand-in whether or not these succeed.
bool hand_in_parse(const Text *text, HandIn *hand_in, Error *error);
bool hand_in_read(const char *path, HandIn *hand_in, Error *error);
void hand_in_format(const HandIn *hand_in, Text *json);
// Makes the folder too.
bool hand_in_write(const HandIn *hand_in, const char *path, Error *error);
void hand_in_free(HandIn *hand_in);
