// Merging free blocks. Each is marked in a map with a bit for every grain, and the runs of bits are
// the merged blocks, so the cost is linear and no block needs to know its neighbours.
#include "base/memory/arena_state.h"

#include <string.h>

enum { WORD_BITS = 64 };

typedef struct {
    Arena *arena;
    uint64_t **maps; // one for each chunk
    size_t last;     // the chunk of the last block, which is likely that of the next
} Marking;

static bool chunk_holds(const Chunk *chunk, const char *address) {
    return (uintptr_t)address - (uintptr_t)chunk->start < chunk_size(chunk);
}

static void mark_free(void *context, char *start, size_t size) {
    Marking *marking = context;
    Chunk **chunks = marking->arena->chunks.items;
    while (!chunk_holds(chunks[marking->last], start))
        marking->last = (marking->last + 1) % marking->arena->chunks.count;
    uint64_t *map = marking->maps[marking->last];
    size_t bit = (size_t)(start - chunks[marking->last]->start) / GRAIN;
    for (size_t left = size / GRAIN, count; left > 0; bit += count, left -= count) {
        count = WORD_BITS - bit % WORD_BITS < left ? WORD_BITS - bit % WORD_BITS : left;
        map[bit / WORD_BITS] |= UINT64_MAX >> (WORD_BITS - count) << bit % WORD_BITS;
    }
}

// The start of the run of such bits that ends before `end`.
static size_t run_start(const uint64_t *map, size_t end, bool set) {
    while (end > 0) {
        uint64_t word = map[(end - 1) / WORD_BITS];
        if (end % WORD_BITS == 0 && word == (set ? UINT64_MAX : 0))
            end -= WORD_BITS;
        else if ((word >> (end - 1) % WORD_BITS & 1U) == set)
            end--;
        else
            break;
    }
    return end;
}

void arena_drop_chunk(Arena *arena, size_t index) {
    Chunk **chunk = &arena->chunks.items[index];
    chunk_forget(*chunk);
    chunk_release(*chunk);
    memmove(chunk, chunk + 1, (--arena->chunks.count - index) * sizeof(Chunk *));
}

// From the top down, so that low addresses are used first and the newest chunks tend to empty.
static void list_runs(Arena *arena, Pool *pool, size_t index, const uint64_t *map) {
    const Chunk *chunk = arena->chunks.items[index];
    size_t end = chunk_size(chunk) / GRAIN;
    if (run_start(map, end, true) == 0) {
        pool->size -= chunk_size(chunk);
        arena_drop_chunk(arena, index);
        return;
    }
    while ((end = run_start(map, end, false)) > 0) {
        size_t start = run_start(map, end, true);
        free_list_add(&pool->free, arena->flags, chunk->start + start * GRAIN,
                      (end - start) * GRAIN);
        end = start;
    }
}

void arena_merge(Arena *arena, bool tracked) {
    Pool *pool = &arena->allocator.pools[tracked];
    size_t count = arena->chunks.count;
    Marking marking = {arena, memory_zeroed(count * sizeof(uint64_t *)), 0};
    for (size_t i = 0; i < count; i++)
        if (arena->chunks.items[i]->tracked == tracked)
            marking.maps[i] = memory_zeroed(chunk_size(arena->chunks.items[i]) / GRAIN / 8);
    free_list_drain(&pool->free, mark_free, &marking);
    for (size_t i = count; i-- > 0;) {
        if (marking.maps[i])
            list_runs(arena, pool, i, marking.maps[i]);
        memory_free(marking.maps[i]);
    }
    memory_free(marking.maps);
    pool->freed = 0;
}
