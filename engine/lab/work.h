// The lab's long work is done in slices of time. A command runs one slice after another. A window
// runs them on a thread, or else between its frames, where there is no thread or core to spare.
#pragma once

#include "base/os/system.h"

#include <stdatomic.h>

// Who does the work for a command.
typedef struct {
    unsigned jobs; // threads, counting the caller's
    // Called between slices, with the share that is done. False stops the work. It may be NULL.
    bool (*carry_on)(void *context, double share);
    void *context;
} Crew;

// When a command's next slice should end, by system_seconds.
double crew_deadline(void);
bool crew_carries_on(const Crew *crew, double share);

// Calls `run` with each item of an array, all at once if the system gives the threads.
void run_in_parallel(void (*run)(void *item), void *items, size_t count, size_t item_size);

// Works until the deadline, and always does a little.
typedef void Slice(void *context, double deadline);

// Zeroed, it is idle and has no threads.
typedef struct {
    unsigned threads;
    Thread *thread;
    atomic_bool running;
    Slice *slice;
    void *context;
} Background;

// Every core but the window's own.
unsigned background_spare_cores(void);
// How many threads a slice may share its work among.
unsigned background_jobs(const Background *background);
// Never waits. Only while it is true may the caller touch what the slices work on.
bool background_is_idle(Background *background);
// Starts a slice on a thread, or runs one that is short enough to fit in a frame. It must be idle.
void background_run(Background *background, Slice *slice, void *context);
void background_wait(Background *background);
