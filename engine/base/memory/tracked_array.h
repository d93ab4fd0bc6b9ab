// An ARRAY in an arena's tracked blocks, which a snapshot does not compare. It suits data that is
// written only by the call that makes it, since a later write would have to be noted.
#pragma once

#include "base/memory.h"
#include "base/memory/arena.h"

#include <string.h>

static inline void *tracked_resize(Arena *arena, void *items, size_t *capacity, size_t wanted,
                                   size_t item_size) {
    items = arena_tracked(arena, items, *capacity * item_size, wanted * item_size);
    *capacity = wanted;
    return items;
}

#define TRACKED_RESIZE(arena, array, wanted)                                                       \
    ((array)->items = tracked_resize(arena, (array)->items, &(array)->capacity, wanted,            \
                                     sizeof(*(array)->items)))
#define TRACKED_RESERVE(arena, array, needed)                                                      \
    ((needed) > (array)->capacity ? TRACKED_RESIZE(arena, array, (needed) + (array)->capacity + 8) \
                                  : (array)->items)
#define TRACKED_PUSH(arena, array)                                                                 \
    (TRACKED_RESERVE(arena, array, (array)->count + 1), &(array)->items[(array)->count++])
// Makes it `length` items, each of whose bytes is `byte`.
#define TRACKED_FILL(arena, array, length, byte)                                                   \
    ((array)->count = (length), TRACKED_RESERVE(arena, array, (array)->count + 1),                 \
     memset((array)->items, byte, (array)->count * sizeof(*(array)->items)))
#define TRACKED_FREE(arena, array) (TRACKED_RESIZE(arena, array, 0), (array)->count = 0)
