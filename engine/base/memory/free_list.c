#include "base/memory/free_list.h"

static size_t large_index(size_t size) {
    size_t index = 0;
    while ((size /= 2) >= SMALL_BYTES && index + 1 < LARGE_LISTS)
        index++;
    return index;
}

void free_list_add(FreeList *list, PageFlag *flags, void *start, size_t size) {
    FreeBlock **head =
        size <= SMALL_BYTES ? &list->small[size / GRAIN - 1] : &list->large[large_index(size)];
    FreeBlock *block = start;
    *block = (FreeBlock){*head, size};
    *head = block;
    page_note(flags, block);
}

// The list whose first block is about the smallest that will do, or NULL.
static FreeBlock **best_list(FreeList *list, size_t size) {
    for (size_t i = size / GRAIN; i < SMALL_LISTS; i++)
        if (list->small[i])
            return &list->small[i];
    for (size_t i = large_index(size); i < LARGE_LISTS; i++)
        if (list->large[i] && list->large[i]->size >= size)
            return &list->large[i];
    return NULL;
}

static bool start_cutting(FreeList *list, PageFlag *flags, size_t size) {
    FreeBlock **head = best_list(list, size);
    if (!head)
        return false;
    FreeBlock *block = *head;
    *head = block->next;
    size_t rest = (size_t)(list->end - list->next);
    if (rest > 0)
        free_list_add(list, flags, list->next, rest);
    list->next = (char *)block;
    list->end = list->next + block->size;
    return true;
}

void *free_list_cut(FreeList *list, PageFlag *flags, size_t size) {
    if ((size_t)(list->end - list->next) < size && !start_cutting(list, flags, size))
        return NULL;
    list->next += size;
    return list->next - size;
}

void free_list_drain(FreeList *list, void (*visit)(void *context, char *start, size_t size),
                     void *context) {
    for (size_t i = 0; i < SMALL_LISTS + LARGE_LISTS; i++) {
        FreeBlock *block = i < SMALL_LISTS ? list->small[i] : list->large[i - SMALL_LISTS];
        for (; block; block = block->next)
            visit(context, (char *)block, block->size);
    }
    if (list->next < list->end)
        visit(context, list->next, (size_t)(list->end - list->next));
    *list = (FreeList){0};
}
