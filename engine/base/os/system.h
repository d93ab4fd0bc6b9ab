// Clocks and threads: the operating system, apart from its files.
#pragma once

#include "base/common.h"

// Seconds since some fixed moment; never goes back.
double system_seconds(void);
// CPU time of the calling thread.
double system_thread_seconds(void);
void system_sleep(double seconds);

unsigned system_core_count(void);
bool system_stderr_is_terminal(void);
// Shows a last message in a box if stderr leads nowhere, as after a double-click on Windows.
void system_alert(const char *message);

// After this, Ctrl+C, a closed terminal or a request to terminate only sets a flag, so that work
// can be saved.
void system_catch_interrupts(void);
bool system_interrupted(void);

typedef struct Thread Thread;

// NULL if the system refuses.
Thread *thread_start(void (*run)(void *context), void *context);
void thread_join(Thread *thread);

typedef struct Mutex Mutex;

Mutex *mutex_create(void);
void mutex_destroy(Mutex *mutex);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);
