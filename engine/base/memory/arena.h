// An arena holds a whole game: the world, the Lua heap and the allocator's own state. A copy of it
// is therefore a snapshot. The copy holds pointers, so it restores only into its own arena.
//
// Copies share the pages that are the same. Ordinary blocks are compared at every save. Tracked
// blocks are not even looked at unless a write to them has been noted, so idle data costs nothing.
#pragma once

#include "base/common.h"

typedef struct Arena Arena;

// It takes memory from the system as it is used. The limit is on the blocks in use.
Arena *arena_create(size_t limit);
void arena_destroy(Arena *arena);
void arena_set_limit(Arena *arena, size_t limit);
size_t arena_used(const Arena *arena);
// What it has taken from the system, apart from its copies.
size_t arena_footprint(const Arena *arena);
// Merges free blocks and gives memory back to the system, if enough has been freed to be worth it.
void arena_trim(Arena *arena);

// These never return NULL: past the limit they abandon the guarded work that called them.
void *arena_zeroed(Arena *arena, size_t size);
void *arena_resize(Arena *arena, void *block, size_t old_size, size_t new_size);
void arena_free(Arena *arena, void *block, size_t size);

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

// Tracked blocks. One that is new or resized counts as written until the next save or restore.

// Allocates if `block` is NULL, and frees if `new_size` is 0. Past the limit it gives NULL.
void *arena_try_tracked(Arena *arena, void *block, size_t old_size, size_t new_size);
// The same, but past the limit it abandons the guarded work.
void *arena_tracked(Arena *arena, void *block, size_t old_size, size_t new_size);
void arena_note(Arena *arena, const void *start, size_t size);
void arena_note_everything(Arena *arena);

enum { CACHE_LINE = 64, PAGE_BYTES = 4096, PAGE_FLAGS = 1 << 16, NOTE_REACH = 128 };

// One for each page that has been written. Pages that lie far apart may share one.
typedef uint8_t PageFlag;
PageFlag *arena_flags(Arena *arena);

static inline PageFlag *page_flag(PageFlag *flags, const void *address) {
    return &flags[(uintptr_t)address / PAGE_BYTES % PAGE_FLAGS];
}

// As arena_note, for at most NOTE_REACH bytes.
static inline void page_note(PageFlag *flags, const void *start) {
    *page_flag(flags, start) = 1;
}

// Copies.

// NULL is empty.
typedef struct ArenaCopy ArenaCopy;

// Saving over an earlier copy costs only what has changed since.
void arena_save(Arena *arena, ArenaCopy **copy);
void arena_restore(Arena *arena, const ArenaCopy *copy);
// Makes `*copy` hold what `original` does, which may be NULL.
void arena_copy_assign(ArenaCopy **copy, const ArenaCopy *original);
// A copy may outlive its arena.
void arena_copy_free(ArenaCopy **copy);
// The memory that all of its copies take together, beyond what the latest would alone.
size_t arena_history_bytes(const Arena *arena);
