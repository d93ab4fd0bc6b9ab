// The free memory of an arena. Callers know their blocks' sizes, as Lua does, so a block needs no
// header. A freed block goes on a list as it is, and neighbours are merged later, all at once.
#pragma once

#include "base/memory/arena.h"

enum { GRAIN = 16, SMALL_LISTS = 32, SMALL_BYTES = GRAIN * SMALL_LISTS, LARGE_LISTS = 32 };

typedef struct FreeBlock {
    struct FreeBlock *next;
    size_t size;
} FreeBlock;

// Zeroed, it is empty. Every size is a multiple of GRAIN.
typedef struct {
    FreeBlock *small[SMALL_LISTS]; // by size
    FreeBlock *large[LARGE_LISTS]; // by the power of two below the size
    char *next, *end;              // the block that is being cut up
} FreeList;

// NULL if no block is large enough.
void *free_list_cut(FreeList *list, PageFlag *flags, size_t size);
void free_list_add(FreeList *list, PageFlag *flags, void *start, size_t size);
// Empties it, showing each block to `visit`.
void free_list_drain(FreeList *list, void (*visit)(void *context, char *start, size_t size),
                     void *context);

static inline void *free_list_take(FreeList *list, PageFlag *flags, size_t size) {
    // Blocks that are cut one after another share pages, so a snapshot has fewer to copy.
    if ((size_t)(list->end - list->next) >= size)
        return (list->next += size) - size;
    FreeBlock *block = size <= SMALL_BYTES ? list->small[size / GRAIN - 1] : NULL;
    if (!block)
        return free_list_cut(list, flags, size);
    list->small[size / GRAIN - 1] = block->next;
    return block;
}
