// An arena holds a whole game: the world, the Lua heap and the allocator's own state. A copy of its
// used part is therefore a snapshot. The copy holds pointers, so it restores only into its own
// arena.
#pragma once

#include "base/common.h"

typedef struct Arena Arena;

typedef struct {
    void *bytes;
    size_t size, capacity;
} ArenaCopy;

// Only the part in use takes memory. NULL if the system has no room for the addresses.
Arena *arena_create(size_t limit);
void arena_destroy(Arena *arena);
size_t arena_used(const Arena *arena);

// These never return NULL: past the limit they abandon the guarded work that called them.
void *arena_zeroed(Arena *arena, size_t size);
void *arena_resize(Arena *arena, void *block, size_t old_size, size_t new_size);
void arena_free(Arena *arena, void *block, size_t size);

// Reuses the copy's memory where it can. A zeroed ArenaCopy is empty.
void arena_save(const Arena *arena, ArenaCopy *copy);
void arena_restore(Arena *arena, const ArenaCopy *copy);
void arena_copy_free(ArenaCopy *copy);

// As in base/memory.h, for an ARRAY that lives in an arena.
void *arena_grow(Arena *arena, void *items, size_t *capacity, size_t needed, size_t item_size);

#define ARENA_NEW(arena, type) ((type *)arena_zeroed(arena, sizeof(type)))
#define ARENA_RESERVE(arena, array, needed)                                                        \
    ((array)->items =                                                                              \
         arena_grow(arena, (array)->items, &(array)->capacity, needed, sizeof(*(array)->items)))
#define ARENA_PUSH(arena, array)                                                                   \
    (ARENA_RESERVE(arena, array, (array)->count + 1), &(array)->items[(array)->count++])
#define ARENA_ARRAY_FREE(arena, array)                                                             \
    arena_free(arena, (array)->items, (array)->capacity * sizeof(*(array)->items))
