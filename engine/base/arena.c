// Blocks come in size classes, each with a free list, and new ones are cut from the end. Callers
// know their blocks' sizes, as Lua does, so a block needs no header.
#include "base/arena.h"

#include "base/guard.h"
#include "base/memory.h"
#include "base/os/system.h"

#include <string.h>

enum { GRAIN = 16, SMALL_CLASSES = 32, STEPS_PER_DOUBLING = 4, CLASSES = SMALL_CLASSES + 100 };

typedef struct FreeBlock {
    struct FreeBlock *next;
} FreeBlock;

struct Arena {
    _Alignas(GRAIN) size_t used;
    size_t limit;
    FreeBlock *free[CLASSES];
};

typedef struct {
    size_t index, size;
} SizeClass;

static SizeClass size_class(size_t size) {
    size_t base = (size_t)GRAIN * SMALL_CLASSES, index = SMALL_CLASSES;
    if (size <= base) {
        size_t grains = size ? (size - 1) / GRAIN : 0;
        return (SizeClass){grains, (grains + 1) * GRAIN};
    }
    for (; size > 2 * base; base *= 2)
        index += STEPS_PER_DOUBLING;
    size_t step = base / STEPS_PER_DOUBLING, steps = (size - base - 1) / step;
    return (SizeClass){index + steps, base + (steps + 1) * step};
}

Arena *arena_create(size_t limit) {
    Arena *arena = system_reserve(limit);
    if (arena)
        *arena = (Arena){.used = sizeof *arena, .limit = limit};
    return arena;
}

void arena_destroy(Arena *arena) {
    system_release(arena, arena->limit);
}

size_t arena_used(const Arena *arena) {
    return arena->used;
}

static void *take(Arena *arena, size_t size) {
    if (size > arena->limit)
        guard_abandon(GUARD_OUT_OF_MEMORY);
    SizeClass class = size_class(size);
    FreeBlock *block = arena->free[class.index];
    if (block) {
        arena->free[class.index] = block->next;
        return block;
    }
    if (class.size > arena->limit - arena->used)
        guard_abandon(GUARD_OUT_OF_MEMORY);
    arena->used += class.size;
    return (char *)arena + arena->used - class.size;
}

void *arena_zeroed(Arena *arena, size_t size) {
    return memset(take(arena, size), 0, size);
}

void arena_free(Arena *arena, void *block, size_t size) {
    if (!block)
        return;
    FreeBlock **list = &arena->free[size_class(size).index], *freed = block;
    freed->next = *list;
    *list = freed;
}

void *arena_resize(Arena *arena, void *block, size_t old_size, size_t new_size) {
    if (!block)
        return take(arena, new_size);
    if (new_size <= arena->limit && size_class(old_size).index == size_class(new_size).index)
        return block;
    void *moved = memcpy(take(arena, new_size), block, old_size < new_size ? old_size : new_size);
    arena_free(arena, block, old_size);
    return moved;
}

void *arena_grow(Arena *arena, void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (items && needed <= *capacity)
        return items;
    if (needed > arena->limit / item_size)
        guard_abandon(GUARD_OUT_OF_MEMORY);
    size_t doubled = *capacity ? *capacity * 2 : 4, grown = needed > doubled ? needed : doubled;
    items = arena_resize(arena, items, *capacity * item_size, grown * item_size);
    *capacity = grown;
    return items;
}

void arena_save(const Arena *arena, ArenaCopy *copy) {
    if (copy->capacity < arena->used) {
        copy->capacity = arena->used + arena->used / 4;
        memory_free(copy->bytes);
        copy->bytes = memory_resize(NULL, copy->capacity);
    }
    copy->size = arena->used;
    memcpy(copy->bytes, arena, copy->size);
}

void arena_restore(Arena *arena, const ArenaCopy *copy) {
    memcpy(arena, copy->bytes, copy->size);
}

void arena_copy_free(ArenaCopy *copy) {
    memory_free(copy->bytes);
    *copy = (ArenaCopy){0};
}
