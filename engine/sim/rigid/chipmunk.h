// Chipmunk2D, made to live in a game's arena. chipmunk.c answers the calls that
// deps/chipmunk_hooks.h names, so it never uses the heap, prints or aborts.
#pragma once

#include "sim/world.h"

#include <chipmunk/chipmunk.h>

// Call it before any use of Chipmunk: until the next call, this thread's use is for that world.
void chipmunk_serve(World *world);
// Ends the guarded work, with `cause` as the game's error.
_Noreturn void chipmunk_give_up(const char *cause);

static inline cpVect to_chipmunk(Vector vector) {
    return (cpVect){vector.x, vector.y};
}

static inline Vector from_chipmunk(cpVect vector) {
    return (Vector){vector.x, vector.y};
}
