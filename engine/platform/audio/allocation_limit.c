#include "platform/audio/allocation_limit.h"

#include <SDL.h>

static SDL_malloc_func plain_malloc;
static _Thread_local size_t left = SIZE_MAX;
static _Thread_local bool refused;

static void *limited_malloc(size_t size) {
    if (size > left) {
        refused = true;
        return NULL;
    }
    if (left != SIZE_MAX)
        left -= size;
    return plain_malloc(size);
}

void allocation_limit_begin(size_t bytes) {
    if (!plain_malloc) {
        SDL_calloc_func plain_calloc;
        SDL_realloc_func plain_realloc;
        SDL_free_func plain_free;
        SDL_GetMemoryFunctions(&plain_malloc, &plain_calloc, &plain_realloc, &plain_free);
        SDL_SetMemoryFunctions(limited_malloc, plain_calloc, plain_realloc, plain_free);
    }
    left = bytes;
    refused = false;
}

bool allocation_limit_end(void) {
    left = SIZE_MAX;
    return !refused;
}
