// Runs work that may never end. Guarded work changes only an arena, so it can be abandoned where it
// stands, without unwinding, and the arena restored. Nothing interrupts it: every loop that can run
// long calls guard_spend. Time is the thread's CPU time, so a busy or sleeping machine does not
// make a runaway.
#pragma once

#include "base/common.h"

#define GUARD_SECONDS 1.0

typedef enum { GUARD_FINISHED, GUARD_FAILED, GUARD_OUT_OF_TIME, GUARD_OUT_OF_MEMORY } GuardResult;

typedef void GuardFunction(void *context);
// Called just before the work is abandoned, to note where it was. It must not allocate in the
// arena.
typedef void GuardWitness(void *context, GuardResult reason);

// Guards do not nest.
GuardResult guard_run(GuardFunction *work, GuardWitness *witness, void *context);
_Noreturn void guard_abandon(GuardResult reason);
// Starts the time limit afresh, for work that is a long run of short steps.
void guard_renew(void);

// Each abandons the work if its time is up, and does nothing outside a guard. guard_check reads a
// clock, and guard_spend does so only now and then. A unit of `work` is a few nanoseconds.
void guard_check(void);
void guard_spend(size_t work);
