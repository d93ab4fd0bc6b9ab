#include "sim/rigid/chipmunk.h"

#include "base/guard.h"
#include "base/maths.h"

// Only the renamed library calls these.
void *chipmunk_calloc(size_t count, size_t size);
void *chipmunk_realloc(void *block, size_t size);
void chipmunk_free(void *block);
_Noreturn void chipmunk_abort(void);
int chipmunk_puts(const char *line);
int chipmunk_printf(const char *format, ...);
int chipmunk___printf_chk(int flag, const char *format, ...);
double chipmunk_sin(double angle);
double chipmunk_cos(double angle);
void chipmunk_sincos(double angle, double *sine, double *cosine);
double chipmunk_pow(double base, double power);

static _Thread_local World *served;

void chipmunk_serve(World *world) {
    served = world;
}

void chipmunk_give_up(const char *cause) {
    served->fault = cause;
    guard_abandon(GUARD_FAILED);
}

// Memory. The arena must be told a block's size, and `free` is not.

typedef struct {
    _Alignas(16) size_t size;
} Header;

void *chipmunk_realloc(void *block, size_t size) {
    Header *old = block ? (Header *)block - 1 : NULL;
    Header *header = arena_resize(served->arena, old, old ? old->size : 0, sizeof *old + size);
    header->size = sizeof *old + size;
    return header + 1;
}

void *chipmunk_calloc(size_t count, size_t size) {
    return memset(chipmunk_realloc(NULL, count * size), 0, count * size);
}

void chipmunk_free(void *block) {
    Header *header = block ? (Header *)block - 1 : NULL;
    if (header)
        arena_free(served->arena, header, header->size);
}

// Messages. A debug build prints a banner, warnings and failed assertions.

void chipmunk_abort(void) {
    chipmunk_give_up("the rigid bodies could not be solved; look for a size, mass or position far "
                     "beyond the others");
}

void cpMessage(const char *condition, const char *file, int line, int isError, int isHardError,
               const char *message, ...) {
    (void)condition, (void)file, (void)line, (void)isError, (void)isHardError, (void)message;
}

int chipmunk_puts(const char *line) {
    (void)line;
    return 0;
}

int chipmunk_printf(const char *format, ...) {
    return chipmunk_puts(format);
}

int chipmunk___printf_chk(int flag, const char *format, ...) {
    (void)flag;
    return chipmunk_puts(format);
}

// Maths, with the same last digit on every machine.

double chipmunk_sin(double angle) {
    return portable_sin(angle);
}

double chipmunk_cos(double angle) {
    return portable_cos(angle);
}

void chipmunk_sincos(double angle, double *sine, double *cosine) {
    *sine = portable_sin(angle);
    *cosine = portable_cos(angle);
}

double chipmunk_pow(double base, double power) {
    return portable_exp(power * portable_log(base));
}
