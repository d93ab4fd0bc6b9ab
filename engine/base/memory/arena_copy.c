// Saving and restoring.
#include "base/memory/arena_state.h"

struct ArenaCopy {
    Allocator allocator;
    ARRAY(ChunkCopy) chunks; // in the arena's order
};

static void clear_flags(Arena *arena) {
    for (size_t i = 0; i < arena->chunks.count; i++)
        chunk_clear_flags(arena->chunks.items[i], arena->flags);
    arena->everything_written = false;
}

static ArenaCopy *with_chunk_count(ArenaCopy **held, size_t count) {
    ArenaCopy *copy = *held = *held ? *held : NEW(ArenaCopy);
    while (copy->chunks.count > count)
        chunk_copy_assign(&copy->chunks.items[--copy->chunks.count], (ChunkCopy){0});
    while (copy->chunks.count < count)
        *ARRAY_PUSH(&copy->chunks) = (ChunkCopy){0};
    return copy;
}

void arena_save(Arena *arena, ArenaCopy **copy) {
    arena_trim(arena); // or work that is always undone would do it again each time
    with_chunk_count(copy, arena->chunks.count)->allocator = arena->allocator;
    for (size_t i = 0; i < arena->chunks.count; i++) {
        Chunk *chunk = arena->chunks.items[i];
        chunk_save(chunk, arena->flags, arena->everything_written);
        chunk_copy_assign(&(*copy)->chunks.items[i], (ChunkCopy){chunk, chunk->saved});
    }
    clear_flags(arena);
}

// Chunks are in order of age in both, so those that the copy lacks are found in one pass.
static void take_chunks_of(Arena *arena, const ArenaCopy *copy) {
    for (size_t i = 0; i < copy->chunks.count; i++)
        copy->chunks.items[i].chunk->owners++;
    for (size_t i = 0, same = 0; i < arena->chunks.count; i++) {
        Chunk *chunk = arena->chunks.items[i];
        size_t found = same;
        while (found < copy->chunks.count && copy->chunks.items[found].chunk != chunk)
            found++;
        if (found < copy->chunks.count)
            same = found + 1;
        else
            chunk_forget(chunk);
        chunk_release(chunk);
    }
    arena->chunks.count = 0;
    for (size_t i = 0; i < copy->chunks.count; i++)
        *ARRAY_PUSH(&arena->chunks) = copy->chunks.items[i].chunk;
}

void arena_restore(Arena *arena, const ArenaCopy *copy) {
    take_chunks_of(arena, copy);
    arena->allocator = copy->allocator;
    for (size_t i = 0; i < copy->chunks.count; i++)
        chunk_restore(&copy->chunks.items[i], arena->flags, arena->everything_written);
    clear_flags(arena);
}

void arena_copy_assign(ArenaCopy **copy, const ArenaCopy *original) {
    if (!original) {
        arena_copy_free(copy);
        return;
    }
    with_chunk_count(copy, original->chunks.count)->allocator = original->allocator;
    for (size_t i = 0; i < original->chunks.count; i++)
        chunk_copy_assign(&(*copy)->chunks.items[i], original->chunks.items[i]);
}

void arena_copy_free(ArenaCopy **copy) {
    if (!*copy)
        return;
    with_chunk_count(copy, 0);
    ARRAY_FREE(&(*copy)->chunks);
    memory_free(*copy);
    *copy = NULL;
}

size_t arena_history_bytes(const Arena *arena) {
    size_t pages = arena->store->count;
    for (size_t i = 0; i < arena->chunks.count; i++)
        pages -= arena->chunks.items[i]->saved_count;
    return pages * PAGE_BYTES;
}
