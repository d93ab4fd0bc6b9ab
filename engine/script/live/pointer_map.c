#include "script/live/pointer_map.h"

static PointerSlot *slot_of(const PointerMap *map, const void *key) {
    size_t index = (size_t)((uint64_t)(uintptr_t)key * 0x9E3779B97F4A7C15U >> 32U);
    for (;; index++) {
        PointerSlot *slot = &map->items[index & (map->capacity - 1)];
        if (slot->key == key || !slot->key)
            return slot;
    }
}

uintptr_t pointer_map_get(const PointerMap *map, const void *key) {
    return map->count > 0 ? slot_of(map, key)->value : 0;
}

static void grow(Arena *arena, PointerMap *map) {
    PointerMap grown = {.count = map->count};
    TRACKED_RESIZE(arena, &grown, map->capacity ? 4 * map->capacity : 256);
    memset(grown.items, 0, grown.capacity * sizeof *grown.items);
    for (size_t i = 0; i < map->capacity; i++)
        if (map->items[i].key)
            *slot_of(&grown, map->items[i].key) = map->items[i];
    TRACKED_FREE(arena, map);
    *map = grown;
}

uintptr_t *pointer_map_add(Arena *arena, PointerMap *map, const void *key) {
    if (map->count >= map->capacity / 4 * 3)
        grow(arena, map);
    PointerSlot *slot = slot_of(map, key);
    map->count += !slot->key;
    slot->key = key;
    return &slot->value;
}
