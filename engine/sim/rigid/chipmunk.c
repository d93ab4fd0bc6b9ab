#include "sim/rigid/chipmunk.h"

static _Thread_local World *served;

void chipmunk_serve(World *world) {
    served = world;
}

void chipmunk_give_up(const char *cause) {
    world_fail(served, cause);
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

// One of its assertions failed.
void chipmunk_abort(void) {
    chipmunk_give_up("the rigid bodies could not be solved; look for a size, mass or position far "
                     "beyond the others");
}
