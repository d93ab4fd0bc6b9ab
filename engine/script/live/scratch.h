// Arrays and maps in the arena's tracked memory. Each is written only by the call that makes it, so
// no write needs noting, and an abandoned call leaks nothing.
#pragma once

#include "base/memory.h"
#include "base/memory/arena.h"

void *scratch_resize(Arena *arena, void *items, size_t *capacity, size_t wanted, size_t item_size);

#define SCRATCH_RESIZE(arena, array, wanted)                                                       \
    ((array)->items = scratch_resize(arena, (array)->items, &(array)->capacity, wanted,            \
                                     sizeof(*(array)->items)))
#define SCRATCH_RESERVE(arena, array, needed)                                                      \
    ((needed) > (array)->capacity ? SCRATCH_RESIZE(arena, array, (needed) + (array)->capacity + 8) \
                                  : (array)->items)
#define SCRATCH_PUSH(arena, array)                                                                 \
    (SCRATCH_RESERVE(arena, array, (array)->count + 1), &(array)->items[(array)->count++])
// Makes it `length` items, each of whose bytes is `byte`.
#define SCRATCH_FILL(arena, array, length, byte)                                                   \
    ((array)->count = (length), SCRATCH_RESERVE(arena, array, (array)->count + 1),                 \
     memset((array)->items, byte, (array)->count * sizeof(*(array)->items)))
#define SCRATCH_FREE(arena, array) (SCRATCH_RESIZE(arena, array, 0), (array)->count = 0)

typedef struct {
    const void *key;
    uintptr_t value;
} PointerSlot;

// From addresses to numbers other than 0. Zeroed, it is empty.
typedef ARRAY(PointerSlot) PointerMap;

uintptr_t pointer_map_get(const PointerMap *map, const void *key);
// The key's value, which is 0 if the key is new. It lasts until the next call.
uintptr_t *pointer_map_add(Arena *arena, PointerMap *map, const void *key);
