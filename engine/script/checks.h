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
    CHECK_REACH,
    CHECK_PASSED,
} CheckWish;

typedef struct {
    CheckWish wish;
    Name action; // or the goal to reach, which is empty for the script's own
    Vector pointer;
} CheckStep;

// NULL past the last.
const Check *script_check(const Script *script, size_t index);
// What came of a CHECK_REACH.
typedef struct {
    bool reached;
    double seconds;      // that it took, which are not the check's
    const char *refusal; // why there could be no search, or NULL
} CheckAnswer;

// The first call in a game starts the check.
CheckStep script_resume_check(Script *script, size_t index, CheckAnswer answer);
