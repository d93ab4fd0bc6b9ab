// A class's answers to one lesson, gathered from the files that were handed in.
#pragma once

#include "runtime/answers/hand_in.h"
#include "runtime/game/game.h"

enum { MOST_PUPILS = 2000, MOST_BARS = 8 };

typedef struct {
    size_t number; // of the step, from 1
    LessonStep step;
} Task;

typedef struct {
    HandIn work; // with this lesson's step numbers, and the replay's verdicts
    Path file;
    Hash contents;
} Pupil;

typedef struct {
    Name title;
    ARRAY(Task) tasks;   // the steps that take an answer
    ARRAY(Pupil) pupils; // in order of name
    StringList notes;    // on each file that is left out or in doubt
} Results;

// Starts with no pupils. Free the results whether or not it succeeds.
bool results_begin(Results *results, Game *lesson, Error *error);
// Takes a file, or those in a folder and its sub-folders. What is wrong with one becomes a note.
void results_add(Results *results, const Game *lesson, const char *path);
// Whether results_add would find anything there.
bool results_recognise(const char *path);
void results_free(Results *results);

typedef struct {
    Name label;
    size_t count;
} SpreadBar;

typedef struct {
    SpreadBar bars[MOST_BARS]; // none for sentences
    size_t bar_count;
    size_t answered, tallest;
    double median; // of numbers
} GuessSpread;

// A challenge has two bars: those who won, and those who did not.
GuessSpread results_spread(const Results *results, const Task *task);
// With a row for each pupil.
bool results_write_csv(const Results *results, const char *path, bool decimal_comma, Error *error);
