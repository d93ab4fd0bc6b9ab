#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local uint64_t allocations;

void *memory_checked(void *block) {
    if (!block) {
        fputs("pipit: out of memory\n", stderr);
        _Exit(EXIT_FAILURE);
    }
    allocations++;
    return block;
}

void *memory_zeroed(size_t size) {
    void *block = calloc(1, size ? size : 1);
    return memory_checked(block);
}

void *memory_resize(void *block, size_t size) {
    void *resized = realloc(block, size ? size : 1);
    return memory_checked(resized);
}

void memory_free(void *block) {
    free(block);
}

char *memory_copy_string(const char *string) {
    size_t size = strlen(string) + 1;
    return memcpy(memory_resize(NULL, size), string, size);
}

uint64_t memory_allocation_count(void) {
    return allocations;
}

void *array_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (items && needed <= *capacity)
        return items;
    size_t doubled = *capacity ? *capacity * 2 : 8;
    *capacity = needed > doubled ? needed : doubled;
    return memory_resize(items, *capacity * item_size);
}
