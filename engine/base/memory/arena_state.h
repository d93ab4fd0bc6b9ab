// The inside of an Arena, for arena.c and the files that it is split into.
#pragma once

#include "base/memory.h"
#include "base/memory/chunk.h"
#include "base/memory/free_list.h"

// Either the ordinary blocks or the tracked ones.
typedef struct {
    FreeList free;
    size_t size;  // of its chunks
    size_t freed; // since its blocks were last merged
} Pool;

typedef struct {
    Pool pools[2]; // indexed by whether they are tracked
    size_t used;
} Allocator;

struct Arena {
    Allocator allocator; // part of every copy
    size_t limit;
    ARRAY(Chunk *) chunks;
    PageStore *store;
    bool everything_written;
    PageFlag flags[PAGE_FLAGS];
};

// Takes a chunk out of use.
void arena_drop_chunk(Arena *arena, size_t index);
// Merges neighbouring free blocks, and drops the chunks that turn out to be empty.
void arena_merge(Arena *arena, bool tracked);
