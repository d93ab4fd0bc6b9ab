#include "base/guard.h"

#include "base/os/system.h"

#include <setjmp.h>
#include <stdlib.h>

// Reading the CPU time is slow, so it is done only this often by the wall clock.
#define LOOK_SECONDS 0.02
enum { WORK_BETWEEN_CHECKS = 4096 };

typedef enum { IDLE, BEGUN, CHECKED, WATCHED, TIMED } Stage;

static _Thread_local struct {
    Stage stage;
    size_t work;
    double looked_at, deadline;
    GuardWitness *witness;
    void *context;
    GuardResult result;
    jmp_buf escape;
} guard;

GuardResult guard_run(GuardFunction *work, GuardWitness *witness, void *context) {
    guard.witness = witness;
    guard.context = context;
    if (setjmp(guard.escape))
        return guard.result;
    guard.stage = BEGUN;
    work(context);
    guard.stage = IDLE;
    return GUARD_FINISHED;
}

void guard_abandon(GuardResult reason) {
    if (guard.stage == IDLE)
        abort(); // an arena was grown outside a guard
    guard.stage = IDLE;
    guard.result = reason;
    guard.witness(guard.context, reason);
    longjmp(guard.escape, 1);
}

void guard_renew(void) {
    if (guard.stage != IDLE)
        guard.stage = BEGUN;
}

static void look_at_cpu_time(void) {
    double used = system_thread_seconds();
    if (guard.stage != TIMED)
        guard.deadline = used + GUARD_SECONDS;
    guard.stage = TIMED;
    if (used > guard.deadline)
        guard_abandon(GUARD_OUT_OF_TIME);
}

void guard_check(void) {
    if (guard.stage == IDLE)
        return;
    if (guard.stage == BEGUN) { // most work is over before a second check
        guard.stage = CHECKED;
        return;
    }
    double now = system_seconds();
    if (guard.stage == CHECKED)
        guard.stage = WATCHED;
    else if (now - guard.looked_at < LOOK_SECONDS)
        return;
    else
        look_at_cpu_time();
    guard.looked_at = now;
}

void guard_spend(size_t work) {
    guard.work += work;
    if (guard.work < WORK_BETWEEN_CHECKS)
        return;
    guard.work = 0;
    guard_check();
}
