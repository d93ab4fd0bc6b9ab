// What a step asks a pupil to hand in.
#pragma once

#include "script/script.h"

enum { MOST_CHOICES = 6 };

typedef enum { FORM_NONE, FORM_NUMBER, FORM_CHOICE, FORM_SENTENCE, FORM_CHALLENGE } FormKind;

typedef struct {
    FormKind kind;
    Name unit;
    Name choices[MOST_CHOICES];
    size_t choice_count;
    Name goal;    // of a challenge
    size_t judge; // which of the script's `won` functions
} AnswerForm;

// Calls a challenge's `won`, which may write anything.
bool script_judge(Script *script, const AnswerForm *form);

// For api_lesson.c. Each takes the index of a table: the question's, or the step's.
struct lua_State;
void api_read_guess(struct lua_State *L, int question, AnswerForm *form);
void api_read_challenge(struct lua_State *L, int step, AnswerForm *form);
