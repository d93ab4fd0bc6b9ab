// Which items of an old list are which of a new one. The evidence, from the strongest: a label that
// only one item has on each side; the same contents; the order of creation or the position, but
// only where nothing was added or removed.
#pragma once

#include "script/live/baseline.h"

typedef struct {
    Hash label, contents;
    uint32_t age;
    uint32_t partner; // the result: its place in the other list, or NO_OBJECT
} Aligned;

typedef ARRAY(Aligned) AlignedList;

// Unless the script was `edited`, the same code made both lists, and the order counts for more.
void align(Arena *arena, AlignedList *old, AlignedList *new, bool edited);
