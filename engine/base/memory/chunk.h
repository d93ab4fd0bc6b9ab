// An arena's memory comes from the system in chunks. A chunk stays at its address for as long as
// the arena or any copy has it, and knows what its pages held at the last save or restore.
#pragma once

#include "base/memory/arena.h"

// The saved contents of one page, which never change while they are shared.
typedef struct Page Page;

// The pages of one arena and its copies.
typedef struct {
    size_t owners, count;
    Page *spare;
} PageStore;

typedef struct {
    size_t owners;
    PageStore *store;
    void *memory;
    char *start; // of its first whole page
    size_t page_count;
    bool tracked;
    Page **saved; // NULL for a page that has never been used
    size_t saved_count;
} Chunk;

// What a copy has of one chunk.
typedef struct {
    Chunk *chunk;
    Page **pages;
} ChunkCopy;

PageStore *page_store_create(void);
void page_store_release(PageStore *store);

// NULL if the system has no memory.
Chunk *chunk_create(PageStore *store, size_t size, bool tracked);
void chunk_release(Chunk *chunk);
// Lets go of the saved pages of a chunk that the arena has stopped using.
void chunk_forget(Chunk *chunk);

static inline size_t chunk_size(const Chunk *chunk) {
    return chunk->page_count * PAGE_BYTES;
}

// `everything` treats every page as written. The caller clears the flags afterwards.
void chunk_save(Chunk *chunk, PageFlag *flags, bool everything);
void chunk_restore(const ChunkCopy *copy, PageFlag *flags, bool everything);
void chunk_clear_flags(const Chunk *chunk, PageFlag *flags);

// A zeroed ChunkCopy is empty, and assigning one empties it.
void chunk_copy_assign(ChunkCopy *copy, ChunkCopy original);
