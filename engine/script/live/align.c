#include "script/live/align.h"

#include <stdlib.h>

// An item of either list, for sorting.
typedef struct {
    Hash group;
    bool is_new;
    Aligned *item;
} Sorted;

typedef struct {
    AlignedList *old, *new;
    bool edited;
} Aligning;

static void join(const Aligning *aligning, Aligned *old, Aligned *new) {
    old->partner = (uint32_t)(new - aligning->new->items);
    new->partner = (uint32_t)(old - aligning->old->items);
}

static int compare_sorted(const void *first, const void *second) {
    const Sorted *a = first, *b = second;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    if (a->is_new != b->is_new)
        return a->is_new - b->is_new;
    if (a->item->age != b->item->age)
        return a->item->age < b->item->age ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

// Sorts them into groups of the same label or contents, each with its old items first, by age.
static void sort_by(Sorted *items, size_t count, bool contents) {
    for (size_t i = 0; i < count; i++)
        items[i].group = contents ? items[i].item->contents : items[i].item->label;
    qsort(items, count, sizeof *items, compare_sorted);
}

// The size of the group that starts the items.
static size_t group_size(const Sorted *items, size_t count, size_t *old_count) {
    size_t size = 0;
    for (*old_count = 0; size < count && items[size].group == items->group; size++)
        *old_count += !items[size].is_new;
    return size;
}

// Items with the same contents cannot be told apart, so the oldest go together. Gives how many
// pairs there are.
static size_t join_by_contents(const Aligning *aligning, Sorted *items, size_t count,
                               bool for_real) {
    size_t pairs = 0, olds = 0;
    sort_by(items, count, true);
    for (size_t start = 0, size; start < count; start += size) {
        size = group_size(items + start, count - start, &olds);
        for (size_t i = 0; i < olds && olds + i < size; i++, pairs++)
            if (for_real)
                join(aligning, items[start + i].item, items[start + olds + i].item);
    }
    return pairs;
}

// Items with one label go by age if there are as many as before. But if half of them still have
// their contents after an edit, they were probably reordered, so they go by contents.
static void join_same_label(const Aligning *aligning, Sorted *items, size_t count, size_t olds) {
    if (count != 2 * olds ||
        (aligning->edited && 2 * join_by_contents(aligning, items, count, false) >= olds)) {
        join_by_contents(aligning, items, count, true);
        return;
    }
    sort_by(items, count, false);
    for (size_t i = 0; i < olds; i++)
        join(aligning, items[i].item, items[olds + i].item);
}

static size_t gather_unmatched(const Aligning *aligning, Sorted *items) {
    size_t count = 0;
    for (int is_new = 0; is_new < 2; is_new++) {
        AlignedList *list = is_new ? aligning->new : aligning->old;
        for (size_t i = 0; i < list->count; i++)
            if (list->items[i].partner == NO_OBJECT)
                items[count++] = (Sorted){0, is_new, &list->items[i]};
    }
    return count;
}

static size_t gap_at(const AlignedList *list, size_t start) {
    size_t end = start;
    while (end < list->count && list->items[end].partner == NO_OBJECT)
        end++;
    return end - start;
}

// What is left goes by position, in the gaps that have kept their length.
static void join_gaps(const Aligning *aligning) {
    for (size_t start = 0; start < aligning->old->count; start++) {
        size_t length = gap_at(aligning->old, start);
        size_t other = start > 0 ? aligning->old->items[start - 1].partner + 1 : 0;
        if (length > 0 && length == gap_at(aligning->new, other))
            for (size_t i = 0; i < length; i++)
                join(aligning, &aligning->old->items[start + i], &aligning->new->items[other + i]);
        start += length;
    }
}

// The usual case, which needs no sorting.
static bool join_in_place(const Aligning *aligning) {
    size_t count = aligning->old->count;
    if (count != aligning->new->count)
        return false;
    for (size_t i = 0; i < count; i++) {
        const Aligned *old = &aligning->old->items[i], *new = &aligning->new->items[i];
        bool in_step = old->age - aligning->old->items->age == new->age - aligning->new->items->age;
        bool same = aligning->edited ? old->contents == new->contents : in_step;
        if (!same || old->label != new->label)
            return false;
    }
    for (size_t i = 0; i < count; i++)
        join(aligning, &aligning->old->items[i], &aligning->new->items[i]);
    return true;
}

void align(Arena *arena, AlignedList *old, AlignedList *new, bool edited) {
    Aligning aligning = {old, new, edited};
    if (join_in_place(&aligning))
        return;
    ARRAY(Sorted) room = {0};
    Sorted *items = TRACKED_RESIZE(arena, &room, old->count + new->count);
    size_t count = gather_unmatched(&aligning, items), olds = 0;
    sort_by(items, count, false);
    for (size_t start = 0, size; start < count; start += size) {
        size = group_size(items + start, count - start, &olds);
        join_same_label(&aligning, items + start, size, olds);
    }
    join_by_contents(&aligning, items, gather_unmatched(&aligning, items), true);
    join_gaps(&aligning);
    TRACKED_FREE(arena, &room);
}
