// The C heap, for what lives outside a game's arena. Inputs are bounded before they get here, so
// running out is the machine's fault: it ends the program with a message.
#pragma once

#include "base/common.h"

void *memory_zeroed(size_t size);
void *memory_resize(void *block, size_t size);
void memory_free(void *block);
char *memory_copy_string(const char *string);
// Gives back what a library has just allocated, or ends the program if that is NULL.
void *memory_checked(void *block);
// How many times this thread has allocated, which shows that steady play does not.
uint64_t memory_allocation_count(void);

#define NEW(type) ((type *)memory_zeroed(sizeof(type)))

// A growing array. Zeroed, it is empty.
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

void *array_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

#define ARRAY_RESERVE(array, needed)                                                               \
    ((array)->items =                                                                              \
         array_grow((array)->items, &(array)->capacity, needed, sizeof(*(array)->items)))
// Adds an item, which the caller fills: `*ARRAY_PUSH(&list) = item`.
#define ARRAY_PUSH(array)                                                                          \
    (ARRAY_RESERVE(array, (array)->count + 1), &(array)->items[(array)->count++])
#define ARRAY_FREE(array)                                                                          \
    (memory_free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)
