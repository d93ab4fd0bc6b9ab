// Finds an item of an array that only grows, by a 64-bit key such as the hash of its name.
#pragma once

#include "base/hash.h"

typedef struct {
    Hash key;
    size_t number; // the item's index plus 1, or 0 in an empty slot
} HashSlot;

// Zeroed, it is empty. Its owner provides the memory, so it can live in an arena.
typedef struct {
    HashSlot *slots;
    size_t count, capacity;
} HashIndex;

// An ARRAY with an index of its items.
#define INDEXED_ARRAY(type)                                                                        \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
        HashIndex index;                                                                           \
    }

// The slot that has the key, or else the empty one where it belongs. The capacity must not be 0.
static inline HashSlot *hash_index_slot(const HashIndex *index, Hash key) {
    size_t mask = index->capacity - 1, at = (size_t)(key * 0x9E3779B97F4A7C15U >> 32U) & mask;
    while (index->slots[at].number && index->slots[at].key != key)
        at = (at + 1) & mask;
    return &index->slots[at];
}

// SIZE_MAX if no item has the key.
static inline size_t hash_index_find(const HashIndex *index, Hash key) {
    return index->capacity ? hash_index_slot(index, key)->number - 1 : SIZE_MAX;
}

// The bytes that hash_index_add needs for one more key, or 0 if it has room.
static inline size_t hash_index_wants(const HashIndex *index) {
    if (2 * index->count < index->capacity)
        return 0;
    return (index->capacity ? 2 * index->capacity : 16) * sizeof(HashSlot);
}

// Gives the key to the array's next item. `room` is that many zeroed bytes, and replaces `slots`.
static inline void hash_index_add(HashIndex *index, Hash key, HashSlot *room) {
    HashIndex old = *index;
    if (room)
        *index = (HashIndex){room, old.count, hash_index_wants(&old) / sizeof *room};
    for (size_t i = 0; room && i < old.capacity; i++)
        if (old.slots[i].number)
            *hash_index_slot(index, old.slots[i].key) = old.slots[i];
    *hash_index_slot(index, key) = (HashSlot){key, ++index->count};
}
