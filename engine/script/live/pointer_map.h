// A hash table whose keys are addresses. It is in the arena, so an abandoned call leaks nothing.
#pragma once

#include "base/memory/tracked_array.h"

typedef struct {
    const void *key;
    uintptr_t value;
} PointerSlot;

// From addresses to numbers other than 0. Zeroed, it is empty.
typedef ARRAY(PointerSlot) PointerMap;

uintptr_t pointer_map_get(const PointerMap *map, const void *key);
// The key's value, which is 0 if the key is new. It lasts until the next call.
uintptr_t *pointer_map_add(Arena *arena, PointerMap *map, const void *key);
