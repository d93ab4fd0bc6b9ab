// Windows has no signals, so each guarded thread gets a watchdog thread. When time is up, the
// watchdog suspends the worker and sounds the alarm for it. If that goes unanswered, it points the
// worker at guard_abandon before letting it go on.
#include "base/guard.h"

#include "base/memory.h"
#include "base/os/system_windows.h"

#include <setjmp.h>
#include <stdatomic.h>
#include <stdlib.h>

#define LOOK_MILLISECONDS 50
#define GRACE_SECONDS 0.2

typedef struct {
    atomic_uint job; // counts up, and is odd while guarded work runs
    const volatile int *holds;
    volatile GuardResult result;
    GuardFunction *alarm;
    void *context;
    jmp_buf escape;
    HANDLE thread;
} Watched;

static _Thread_local Watched *self; // the watchdog frees it once the thread has ended
static _Thread_local volatile int holds;

static void abandon_out_of_time(void) {
    guard_abandon(GUARD_OUT_OF_TIME);
}

static void redirect(HANDLE thread, CONTEXT *registers) {
    // As after a call: below the frame's 32 spare bytes, and 8 short of a multiple of 16.
    registers->Rsp = ((registers->Rsp - 64) & ~(DWORD64)15) - 8;
    registers->Rip = (DWORD64)abandon_out_of_time;
    SetThreadContext(thread, registers);
}

static void interrupt(Watched *worker, unsigned job, bool by_force) {
    CONTEXT registers = {.ContextFlags = CONTEXT_CONTROL};
    SuspendThread(worker->thread);
    // Only reading its registers waits until the thread has really stopped.
    if (GetThreadContext(worker->thread, &registers) && worker->job == job) {
        if (by_force && *worker->holds == 0)
            redirect(worker->thread, &registers);
        else
            worker->alarm(worker->context);
    }
    ResumeThread(worker->thread);
}

static DWORD WINAPI watch(void *argument) {
    Watched *worker = argument;
    unsigned timed_job = 0;
    double timed_from = 0;
    while (WaitForSingleObject(worker->thread, LOOK_MILLISECONDS) == WAIT_TIMEOUT) {
        unsigned job = worker->job;
        double now = system_seconds_of_thread(worker->thread);
        if (job % 2 == 0 || job != timed_job) {
            timed_job = job;
            timed_from = now;
        } else if (now - timed_from > GUARD_SECONDS) {
            interrupt(worker, job, now - timed_from > GUARD_SECONDS + GRACE_SECONDS);
        }
    }
    CloseHandle(worker->thread);
    memory_free(worker);
    return 0;
}

static Watched *own_state(void) {
    if (!self) {
        self = NEW(Watched);
        self->holds = &holds;
        self->thread = OpenThread(THREAD_ALL_ACCESS, FALSE, GetCurrentThreadId());
        CloseHandle(CreateThread(NULL, 0, watch, self, 0, NULL));
    }
    return self;
}

GuardResult guard_run(GuardFunction *work, GuardFunction *alarm, void *context) {
    own_state()->alarm = alarm;
    self->context = context;
    if (setjmp(self->escape))
        return self->result;
    // With no frame, the jump does not unwind, which an interrupted function could not do.
    ((_JUMP_BUFFER *)self->escape)->Frame = 0;
    self->job++;
    work(context);
    self->job++;
    return GUARD_FINISHED;
}

void guard_abandon(GuardResult reason) {
    if (own_state()->job++ % 2 == 0)
        abort(); // an arena was grown outside a guard
    holds = 0;
    self->result = reason;
    longjmp(self->escape, 1);
}

void guard_renew(void) {
    own_state()->job += 2;
}

void guard_hold(void) {
    holds++;
}

void guard_release(void) {
    holds--;
}
