// Handing out blocks.
#include "base/memory/arena_state.h"

#include "base/guard.h"

#include <string.h>

enum { SMALLEST_CHUNK = 64 << 10, LARGEST_USUAL_CHUNK = 4 << 20, WORTH_MERGING = 256 << 10 };
enum { MOST_FOOTPRINT_PER_LIMIT = 2 }; // scattered blocks can hold on to far more than they use

Arena *arena_create(size_t limit) {
    Arena *arena = NEW(Arena);
    arena->limit = limit;
    arena->store = page_store_create();
    return arena;
}

void arena_destroy(Arena *arena) {
    while (arena->chunks.count > 0)
        arena_drop_chunk(arena, arena->chunks.count - 1);
    ARRAY_FREE(&arena->chunks);
    page_store_release(arena->store);
    memory_free(arena);
}

void arena_set_limit(Arena *arena, size_t limit) {
    arena->limit = limit;
}

size_t arena_used(const Arena *arena) {
    return arena->allocator.used;
}

size_t arena_footprint(const Arena *arena) {
    return arena->allocator.pools[false].size + arena->allocator.pools[true].size;
}

// Noting writes.

PageFlag *arena_flags(Arena *arena) {
    return arena->flags;
}

inline void arena_note(Arena *arena, const void *start, size_t size) {
    if (size == 0)
        return;
    page_note(arena->flags, start);
    for (size_t done = PAGE_BYTES; done < size; done += PAGE_BYTES)
        page_note(arena->flags, (const char *)start + done);
    page_note(arena->flags, (const char *)start + size - 1);
}

void arena_note_everything(Arena *arena) {
    arena->everything_written = true;
}

// Growing and shrinking.

static void merge_if_worthwhile(Arena *arena, bool tracked) {
    const Pool *pool = &arena->allocator.pools[tracked];
    if (pool->freed > WORTH_MERGING && pool->freed > pool->size / 4)
        arena_merge(arena, tracked);
}

void arena_trim(Arena *arena) {
    merge_if_worthwhile(arena, false);
    merge_if_worthwhile(arena, true);
}

static void add_chunk(Arena *arena, bool tracked, size_t needed) {
    Pool *pool = &arena->allocator.pools[tracked];
    size_t size = pool->size / 2 < LARGEST_USUAL_CHUNK ? pool->size / 2 : LARGEST_USUAL_CHUNK;
    size = size < SMALLEST_CHUNK ? SMALLEST_CHUNK : size;
    size = size < needed ? needed : size;
    if ((arena_footprint(arena) + size) / MOST_FOOTPRINT_PER_LIMIT > arena->limit)
        return;
    Chunk *chunk = chunk_create(arena->store, size, tracked);
    if (!chunk)
        return;
    *ARRAY_PUSH(&arena->chunks) = chunk;
    pool->size += chunk_size(chunk);
    free_list_add(&pool->free, arena->flags, chunk->start, chunk_size(chunk));
}

static void *take_from_more(Arena *arena, bool tracked, size_t size) {
    FreeList *list = &arena->allocator.pools[tracked].free;
    merge_if_worthwhile(arena, tracked);
    void *block = free_list_take(list, arena->flags, size);
    if (block)
        return block;
    add_chunk(arena, tracked, size);
    return free_list_take(list, arena->flags, size);
}

// Blocks.

static size_t in_grains(size_t size) {
    return (size + GRAIN - 1) / GRAIN * GRAIN;
}

static inline void *take(Arena *arena, bool tracked, size_t size) {
    Allocator *allocator = &arena->allocator;
    // Lua collects its garbage when it is refused, and ordinary blocks must not be refused first.
    size_t limit = tracked ? arena->limit : arena->limit + arena->limit / 8;
    if (size > limit || allocator->used + size > limit)
        return NULL;
    size = in_grains(size);
    void *block = free_list_take(&allocator->pools[tracked].free, arena->flags, size);
    if (!block && !(block = take_from_more(arena, tracked, size)))
        return NULL;
    allocator->used += size;
    arena_note(arena, block, size);
    return block;
}

static inline void give(Arena *arena, bool tracked, void *block, size_t size) {
    if (!block || size == 0)
        return;
    Pool *pool = &arena->allocator.pools[tracked];
    arena->allocator.used -= in_grains(size);
    pool->freed += in_grains(size);
    free_list_add(&pool->free, arena->flags, block, in_grains(size));
}

static inline void *resize(Arena *arena, bool tracked, void *block, size_t old_size, size_t size) {
    if (!block)
        return take(arena, tracked, size);
    if (size <= in_grains(old_size)) {
        give(arena, tracked, (char *)block + in_grains(size),
             in_grains(old_size) - in_grains(size));
        arena_note(arena, block, size);
        return block;
    }
    void *moved = take(arena, tracked, size);
    if (moved) {
        memcpy(moved, block, old_size);
        give(arena, tracked, block, old_size);
    }
    return moved;
}

static void *or_abandon(void *block) {
    if (!block)
        guard_abandon(GUARD_OUT_OF_MEMORY);
    return block;
}

// An ordinary block of no size still has an address of its own.
static size_t at_least_one(size_t size) {
    return size ? size : 1;
}

void *arena_zeroed(Arena *arena, size_t size) {
    return memset(or_abandon(take(arena, false, at_least_one(size))), 0, size);
}

void *arena_resize(Arena *arena, void *block, size_t old_size, size_t new_size) {
    return or_abandon(resize(arena, false, block, at_least_one(old_size), at_least_one(new_size)));
}

void arena_free(Arena *arena, void *block, size_t size) {
    give(arena, false, block, at_least_one(size));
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

void *arena_try_tracked(Arena *arena, void *block, size_t old_size, size_t new_size) {
    if (new_size > 0)
        return resize(arena, true, block, old_size, new_size);
    give(arena, true, block, old_size);
    return NULL;
}

void *arena_tracked(Arena *arena, void *block, size_t old_size, size_t new_size) {
    block = arena_try_tracked(arena, block, old_size, new_size);
    return new_size > 0 ? or_abandon(block) : NULL;
}
