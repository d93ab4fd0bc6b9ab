#include "lab/work.h"

#include "base/memory.h"

#define COMMAND_SLICE 0.1
#define THREAD_SLICE 0.045 // just under three frames, since its end is noticed once a frame
#define FRAME_SLICE 0.004

double crew_deadline(void) {
    return system_seconds() + COMMAND_SLICE;
}

bool crew_carries_on(const Crew *crew, double share) {
    return !crew->carry_on || crew->carry_on(crew->context, share);
}

void run_in_parallel(void (*run)(void *item), void *items, size_t count, size_t item_size) {
    Thread **threads = memory_zeroed(count * sizeof(Thread *));
    for (size_t i = 1; i < count; i++)
        threads[i] = thread_start(run, (char *)items + i * item_size);
    for (size_t i = 0; i < count; i++) {
        if (threads[i])
            thread_join(threads[i]);
        else
            run((char *)items + i * item_size);
    }
    memory_free((void *)threads);
}

unsigned background_spare_cores(void) {
    return system_core_count() - 1;
}

unsigned background_jobs(const Background *background) {
    return background->threads > 0 ? background->threads : 1;
}

void background_wait(Background *background) {
    if (background->thread)
        thread_join(background->thread);
    background->thread = NULL;
}

bool background_is_idle(Background *background) {
    if (background->running)
        return false;
    background_wait(background);
    return true;
}

static void run_on_thread(void *context) {
    Background *background = context;
    background->slice(background->context, system_seconds() + THREAD_SLICE);
    background->running = false;
}

void background_run(Background *background, Slice *slice, void *context) {
    background->slice = slice;
    background->context = context;
    background->running = true;
    background->thread = background->threads > 0 ? thread_start(run_on_thread, background) : NULL;
    if (background->thread)
        return;
    background->threads = 0;
    slice(context, system_seconds() + FRAME_SLICE);
    background->running = false;
}
