// A script's own checks. Each is a function that plays the game: it runs until it wants an input
// given or a tick run, and is then resumed. As in script.h, a failure does not return.
#pragma once

#include "script/script.h"

typedef struct {
    const char *name;
    Place place;
} Check;

typedef enum {
    CHECK_PRESS,
    CHECK_HOLD,
    CHECK_RELEASE,
    CHECK_POINTER,
    CHECK_TICK,
    CHECK_PASSED,
} CheckWish;

typedef struct {
    CheckWish wish;
    Name action;
    Vector pointer;
} CheckStep;

// NULL past the last.
const Check *script_check(const Script *script, size_t index);
// The first call in a game starts the check.
CheckStep script_resume_check(Script *script, size_t index);
