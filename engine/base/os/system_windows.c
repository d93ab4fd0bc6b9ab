// Clocks, threads and address space on Windows.
#include "base/os/system.h"

#include "base/memory.h"
#include "base/os/system_windows.h"

#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdio.h>

#define THREAD_STACK (8 * MEBIBYTE)

static bool leads_nowhere(FILE *stream) {
    return _fileno(stream) < 0 || _get_osfhandle(_fileno(stream)) < 0;
}

// A stream that was not sent to a file or a pipe goes to the terminal, if there is one.
static void prepare_stream(FILE *stream, bool has_terminal) {
    if (has_terminal && leads_nowhere(stream))
        freopen("CONOUT$", "w", stream);
    if (_fileno(stream) >= 0)
        _setmode(_fileno(stream), _O_BINARY);
}

// The program has no console of its own, so that a double-click opens none. Output is the same
// bytes as on every other system: UTF-8, with bare line feeds.
__attribute__((constructor)) static void prepare_console(void) {
    bool has_terminal = AttachConsole(ATTACH_PARENT_PROCESS);
    SetConsoleOutputCP(CP_UTF8);
    prepare_stream(stdout, has_terminal);
    prepare_stream(stderr, has_terminal);
    setvbuf(stderr, NULL, _IONBF, 0);
}

double system_seconds(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}

static double seconds_in(FILETIME time) {
    return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) * 1e-7;
}

double system_seconds_of_thread(HANDLE thread) {
    FILETIME created, ended, kernel = {0}, user = {0};
    GetThreadTimes(thread, &created, &ended, &kernel, &user);
    return seconds_in(kernel) + seconds_in(user);
}

double system_thread_seconds(void) {
    return system_seconds_of_thread(GetCurrentThread());
}

// Exact to a millisecond while a window is open, because SDL asks for that timer resolution.
void system_sleep(double seconds) {
    if (seconds > 0)
        Sleep((DWORD)(seconds * 1000 + 0.5));
}

unsigned system_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

bool system_stderr_is_terminal(void) {
    DWORD mode;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

void system_alert(const char *message) {
    if (leads_nowhere(stderr))
        MessageBoxA(NULL, message, "Pipit", MB_ICONERROR); // the manifest makes this UTF-8
}

static atomic_bool interrupted;

static BOOL WINAPI on_interrupt(DWORD event) {
    interrupted = true;
    // When its console closes, the program lives only for as long as this handler does.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

void system_catch_interrupts(void) {
    SetConsoleCtrlHandler(on_interrupt, TRUE);
}

bool system_interrupted(void) {
    return interrupted;
}

struct Thread {
    HANDLE handle;
    void (*run)(void *context);
    void *context;
};

static DWORD WINAPI run_thread(void *argument) {
    Thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

Thread *thread_start(void (*run)(void *context), void *context) {
    Thread *thread = NEW(Thread);
    *thread = (Thread){.run = run, .context = context};
    thread->handle = CreateThread(NULL, THREAD_STACK, run_thread, thread,
                                  STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (thread->handle)
        return thread;
    memory_free(thread);
    return NULL;
}

void thread_join(Thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    memory_free(thread);
}

struct Mutex {
    SRWLOCK lock;
};

Mutex *mutex_create(void) {
    Mutex *mutex = NEW(Mutex);
    InitializeSRWLock(&mutex->lock);
    return mutex;
}

void mutex_destroy(Mutex *mutex) {
    memory_free(mutex);
}

void mutex_lock(Mutex *mutex) {
    AcquireSRWLockExclusive(&mutex->lock);
}

void mutex_unlock(Mutex *mutex) {
    ReleaseSRWLockExclusive(&mutex->lock);
}
