#define _DEFAULT_SOURCE // NOLINT: the C library's own switch
#include "base/os/system.h"

#include "base/memory.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

// Lua's parser and pattern matcher recurse, and macOS gives a new thread only 512 KB.
#define THREAD_STACK (8 * MEBIBYTE)

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double system_seconds(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

double system_thread_seconds(void) {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

void system_sleep(double seconds) {
    if (seconds <= 0)
        return;
    struct timespec span = {.tv_sec = (time_t)seconds};
    span.tv_nsec = (long)((seconds - (double)span.tv_sec) * 1e9);
    nanosleep(&span, NULL);
}

unsigned system_core_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}

void system_alert(const char *message) {
    (void)message; // a desktop keeps stderr in its log
}

bool system_stderr_is_terminal(void) {
    return isatty(STDERR_FILENO);
}

static atomic_bool interrupted;

static void on_interrupt(int signal) {
    (void)signal;
    interrupted = true;
}

void system_catch_interrupts(void) {
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) // as under nohup
        sigaction(SIGHUP, &action, NULL);
}

bool system_interrupted(void) {
    return interrupted;
}

struct Thread {
    pthread_t id;
    void (*run)(void *context);
    void *context;
};

static void *run_thread(void *argument) {
    Thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

Thread *thread_start(void (*run)(void *context), void *context) {
    Thread *thread = NEW(Thread);
    *thread = (Thread){.run = run, .context = context};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK);
    bool running = pthread_create(&thread->id, &attributes, run_thread, thread) == 0;
    pthread_attr_destroy(&attributes);
    if (running)
        return thread;
    memory_free(thread);
    return NULL;
}

void thread_join(Thread *thread) {
    pthread_join(thread->id, NULL);
    memory_free(thread);
}

struct Mutex {
    pthread_mutex_t handle;
};

Mutex *mutex_create(void) {
    Mutex *mutex = NEW(Mutex);
    pthread_mutex_init(&mutex->handle, NULL);
    return mutex;
}

void mutex_destroy(Mutex *mutex) {
    pthread_mutex_destroy(&mutex->handle);
    memory_free(mutex);
}

void mutex_lock(Mutex *mutex) {
    pthread_mutex_lock(&mutex->handle);
}

void mutex_unlock(Mutex *mutex) {
    pthread_mutex_unlock(&mutex->handle);
}
