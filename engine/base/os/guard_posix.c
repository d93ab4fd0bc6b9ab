// One watchdog looks at every guarded thread a few times a second. A thread that is still on the
// same piece of work gets a signal, and the handler reads the thread's own CPU clock to decide.
#define _XOPEN_SOURCE 700 // NOLINT: the C library's own switch
#include "base/guard.h"

#include "base/os/system.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#define LOOK_SECONDS 0.05
#define GRACE_SECONDS 0.2
#define GUARD_SIGNAL SIGVTALRM

typedef struct Watched {
    atomic_uint job; // counts up, and is odd while guarded work runs
    volatile sig_atomic_t holds, result;
    GuardFunction *alarm;
    void *context;
    sigjmp_buf escape;
    bool listed;

    unsigned timed_job; // the handler's
    double timed_from;

    unsigned seen_job; // the watchdog's
    pthread_t thread;
    struct Watched *next;
} Watched;

static _Thread_local Watched self;

static pthread_once_t started = PTHREAD_ONCE_INIT;
static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_key_t exit_key;
static Watched *watched;

static unsigned job_of(Watched *thread) {
    return atomic_load_explicit(&thread->job, memory_order_relaxed);
}

static void advance_job(unsigned steps) {
    atomic_signal_fence(memory_order_seq_cst);
    atomic_store_explicit(&self.job, job_of(&self) + steps, memory_order_relaxed);
    atomic_signal_fence(memory_order_seq_cst);
}

static void on_signal(int signal) {
    (void)signal;
    unsigned job = job_of(&self);
    if (job % 2 == 0)
        return;
    if (job != self.timed_job) {
        self.timed_job = job;
        self.timed_from = system_thread_seconds();
    }
    double spent = system_thread_seconds() - self.timed_from;
    if (spent > GUARD_SECONDS + GRACE_SECONDS && self.holds == 0)
        guard_abandon(GUARD_OUT_OF_TIME);
    if (spent > GUARD_SECONDS)
        self.alarm(self.context);
}

static void *watch(void *unused) {
    for (;;) {
        system_sleep(LOOK_SECONDS);
        pthread_mutex_lock(&list_lock);
        for (Watched *thread = watched; thread; thread = thread->next) {
            unsigned job = job_of(thread);
            if (job % 2 == 1 && job == thread->seen_job)
                pthread_kill(thread->thread, GUARD_SIGNAL);
            thread->seen_job = job;
        }
        pthread_mutex_unlock(&list_lock);
    }
    return unused;
}

static void unlist(void *thread) {
    pthread_mutex_lock(&list_lock);
    Watched **link = &watched;
    while (*link != thread)
        link = &(*link)->next;
    *link = (*link)->next;
    pthread_mutex_unlock(&list_lock);
}

static void start_watchdog(void) {
    // The handler may leave by a jump, so the signal must not stay blocked while it runs.
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_NODEFER | SA_RESTART};
    sigaction(GUARD_SIGNAL, &action, NULL);
    pthread_key_create(&exit_key, unlist);
    pthread_t watchdog;
    if (pthread_create(&watchdog, NULL, watch, NULL) == 0)
        pthread_detach(watchdog);
}

static void list_self(void) {
    pthread_once(&started, start_watchdog);
    pthread_setspecific(exit_key, &self);
    pthread_mutex_lock(&list_lock);
    self.thread = pthread_self();
    self.next = watched;
    self.listed = true;
    watched = &self;
    pthread_mutex_unlock(&list_lock);
}

GuardResult guard_run(GuardFunction *work, GuardFunction *alarm, void *context) {
    if (!self.listed)
        list_self();
    self.alarm = alarm;
    self.context = context;
    if (sigsetjmp(self.escape, 0))
        return (GuardResult)self.result;
    advance_job(1);
    work(context);
    advance_job(1);
    return GUARD_FINISHED;
}

void guard_abandon(GuardResult reason) {
    if (job_of(&self) % 2 == 0)
        abort(); // an arena was grown outside a guard
    advance_job(1);
    self.holds = 0;
    self.result = (sig_atomic_t)reason;
    siglongjmp(self.escape, 1);
}

void guard_renew(void) {
    advance_job(2);
}

void guard_hold(void) {
    self.holds++;
}

void guard_release(void) {
    self.holds--;
}
