// Everything that reaches a game from outside is an Input, whether it comes from a person, a file,
// a bot or a recording.
#pragma once

#include "files/setup.h"

typedef enum {
    INPUT_PRESS,   // the action `name`, pressed and released
    INPUT_DOWN,    // held...
    INPUT_UP,      // ...until here
    INPUT_POINTER, // `x` and `y`, on the game's screen
    INPUT_TEXT,    // `text` was typed; "\b" is Backspace
    INPUT_CHANGE,  // go on with `setup`
    INPUT_RESTART, // begin again with `setup`, from the score `x`
    INPUT_BEST,    // the best score is `x`; `y` is 1 if it has just been set
    INPUT_DATA,    // `text` is JSON for the key `name`
} InputKind;

// It borrows `name`, `setup` and `text`.
typedef struct {
    InputKind kind;
    const char *name;
    double x, y;
    Setup *setup;
    const char *text;
} Input;

typedef struct {
    Tick tick; // it comes before this tick's movement
    Input input;
} StampedInput;

// In order, and owning what the inputs point to.
typedef struct {
    StampedInput *items;
    size_t count, capacity;
    ARRAY(char *) names; // which the inputs share
} InputLog;

void input_log_add(InputLog *log, Tick tick, const Input *input);
// Removes the inputs from `from` up to, but not including, `to`.
void input_log_remove(InputLog *log, size_t from, size_t to);
// The index of the first input stamped `tick` or later.
size_t input_log_find(const InputLog *log, Tick tick);
// `more` may be NULL.
void input_log_append(InputLog *log, const InputLog *more);
void input_log_free(InputLog *log);

// Whether it is something that a player does.
static inline bool input_is_play(const Input *input) {
    return input->kind <= INPUT_TEXT;
}
