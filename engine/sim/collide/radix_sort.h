// A list of items to be sorted, in time that grows no faster than their number.
#pragma once

#include "base/memory.h"
#include "base/memory/arena.h"

// Each holds a rank, which orders it, above an item.
typedef ARRAY(uint64_t) Keys;

static inline uint64_t key_of(uint32_t rank, uint32_t item) {
    return (uint64_t)rank << 32U | item;
}

static inline uint32_t key_rank(uint64_t key) {
    return (uint32_t)(key >> 32U);
}

static inline uint32_t key_item(uint64_t key) {
    return (uint32_t)key;
}

// Keys of equal rank keep their order. No rank may be above `highest`. `spare` is working room.
void radix_sort(Arena *arena, Keys *keys, Keys *spare, uint32_t highest);
// The index of the first sorted key whose rank is at least `rank`.
size_t keys_find(const Keys *keys, uint64_t rank);
