#include "base/memory/chunk.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SPARE_PAGES = 1024 };

struct Page {
    size_t owners; // of a spare page: how many there are from it on
    Page *next_spare;
    char *bytes; // in `room`, at the start of a cache line, where copying and comparing are quicker
    char room[PAGE_BYTES + CACHE_LINE];
};

// Pages.

PageStore *page_store_create(void) {
    PageStore *store = NEW(PageStore);
    store->owners = 1;
    return store;
}

void page_store_release(PageStore *store) {
    if (--store->owners > 0)
        return;
    for (Page *page = store->spare, *next; page; page = next) {
        next = page->next_spare;
        memory_free(page);
    }
    memory_free(store);
}

static Page *page_create(PageStore *store) {
    Page *page = store->spare;
    if (page)
        store->spare = page->next_spare;
    else
        page = memory_resize(NULL, sizeof *page);
    page->bytes = page->room + (CACHE_LINE - (uintptr_t)page->room % CACHE_LINE);
    page->owners = 1;
    store->count++;
    return page;
}

static void page_release(PageStore *store, Page *page) {
    if (!page || --page->owners > 0)
        return;
    store->count--;
    page->owners = store->spare ? store->spare->owners + 1 : 1;
    page->next_spare = store->spare;
    if (page->owners <= MOST_SPARE_PAGES)
        store->spare = page;
    else
        memory_free(page);
}

static void page_replace(PageStore *store, Page **held, Page *page) {
    if (*held == page)
        return;
    if (page)
        page->owners++;
    page_release(store, *held);
    *held = page;
}

// Chunks.

Chunk *chunk_create(PageStore *store, size_t size, bool tracked) {
    size_t pages = (size + PAGE_BYTES - 1) / PAGE_BYTES;
    char *memory = calloc(pages + 1, PAGE_BYTES);
    if (!memory)
        return NULL;
    Chunk *chunk = NEW(Chunk);
    *chunk = (Chunk){.owners = 1,
                     .store = store,
                     .memory = memory,
                     .start = memory + (PAGE_BYTES - (uintptr_t)memory % PAGE_BYTES),
                     .page_count = pages,
                     .tracked = tracked,
                     .saved = memory_zeroed(pages * sizeof(Page *))};
    store->owners++;
    return chunk;
}

void chunk_forget(Chunk *chunk) {
    for (size_t i = 0; i < chunk->page_count; i++)
        page_replace(chunk->store, &chunk->saved[i], NULL);
    chunk->saved_count = 0;
}

void chunk_release(Chunk *chunk) {
    if (--chunk->owners > 0)
        return;
    chunk_forget(chunk);
    page_store_release(chunk->store);
    memory_free(chunk->saved);
    free(chunk->memory);
    memory_free(chunk);
}

// Whether the page may differ from what was saved. A write that is noted just before the page may
// reach into it.
static inline bool is_suspect(const Chunk *chunk, size_t index, PageFlag *flags, bool everything) {
    const char *bytes = chunk->start + index * PAGE_BYTES;
    const Page *saved = chunk->saved[index];
    if (*page_flag(flags, bytes))
        return true;
    if (everything || !chunk->tracked)
        return saved;
    return *page_flag(flags, bytes - 1) && saved && memcmp(bytes, saved->bytes, NOTE_REACH) != 0;
}

static void save_page(Chunk *chunk, size_t index) {
    const char *bytes = chunk->start + index * PAGE_BYTES;
    Page **saved = &chunk->saved[index];
    if (*saved && memcmp(bytes, (*saved)->bytes, PAGE_BYTES) == 0)
        return;
    chunk->saved_count += !*saved;
    page_release(chunk->store, *saved);
    *saved = page_create(chunk->store);
    memcpy((*saved)->bytes, bytes, PAGE_BYTES);
}

void chunk_save(Chunk *chunk, PageFlag *flags, bool everything) {
    for (size_t i = 0; i < chunk->page_count; i++)
        if (is_suspect(chunk, i, flags, everything))
            save_page(chunk, i);
}

static void restore_page(Chunk *chunk, size_t index, Page *page) {
    chunk->saved_count += (size_t)(page != NULL) - (chunk->saved[index] != NULL);
    page_replace(chunk->store, &chunk->saved[index], page);
    if (page)
        memcpy(chunk->start + index * PAGE_BYTES, page->bytes, PAGE_BYTES);
}

void chunk_restore(const ChunkCopy *copy, PageFlag *flags, bool everything) {
    Chunk *chunk = copy->chunk;
    for (size_t i = 0; i < chunk->page_count; i++)
        if (chunk->saved[i] != copy->pages[i] || is_suspect(chunk, i, flags, everything))
            restore_page(chunk, i, copy->pages[i]);
}

void chunk_clear_flags(const Chunk *chunk, PageFlag *flags) {
    for (size_t done = 0, run; done < chunk->page_count; done += run) {
        PageFlag *first = page_flag(flags, chunk->start + done * PAGE_BYTES);
        run = (size_t)(flags + PAGE_FLAGS - first);
        run = run < chunk->page_count - done ? run : chunk->page_count - done;
        memset(first, 0, run);
    }
}

// Copies.

static void chunk_copy_free(ChunkCopy *copy) {
    if (!copy->chunk)
        return;
    for (size_t i = 0; i < copy->chunk->page_count; i++)
        page_release(copy->chunk->store, copy->pages[i]);
    memory_free(copy->pages);
    chunk_release(copy->chunk);
    *copy = (ChunkCopy){0};
}

void chunk_copy_assign(ChunkCopy *copy, ChunkCopy original) {
    Chunk *chunk = original.chunk;
    if (copy->chunk != chunk)
        chunk_copy_free(copy);
    if (!chunk)
        return;
    if (!copy->chunk) {
        *copy = (ChunkCopy){chunk, memory_zeroed(chunk->page_count * sizeof(Page *))};
        chunk->owners++;
    }
    for (size_t i = 0; i < chunk->page_count; i++)
        page_replace(chunk->store, &copy->pages[i], original.pages[i]);
}
