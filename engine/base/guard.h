// Runs work that may never end. Guarded work changes only an arena, so it can be abandoned where it
// stands, without unwinding, and the arena restored. Time is the thread's CPU time, so a busy or
// sleeping machine does not make a runaway.
#pragma once

#include "base/common.h"

#define GUARD_SECONDS 1.0

typedef enum { GUARD_FINISHED, GUARD_FAILED, GUARD_OUT_OF_TIME, GUARD_OUT_OF_MEMORY } GuardResult;

typedef void GuardFunction(void *context);

// When time is up, `alarm` runs in a signal handler and should make `work` call guard_abandon soon.
// If that goes unanswered, the work is interrupted. Guards do not nest.
GuardResult guard_run(GuardFunction *work, GuardFunction *alarm, void *context);
_Noreturn void guard_abandon(GuardResult reason);
// Starts the time limit afresh, for work that is a long run of short steps.
void guard_renew(void);

// Between these the work is not interrupted. Put them around calls that take a lock or the heap.
void guard_hold(void);
void guard_release(void);
