// A radix sort, whose digits are as wide as the number of keys makes worth while.
#include "sim/collide/radix_sort.h"

#include <string.h>

enum { NARROWEST_DIGIT = 4, WIDEST_DIGIT = 12 };

static unsigned bits_in(uint64_t value) {
    unsigned bits = 0;
    while (value >> bits)
        bits++;
    return bits;
}

static void sort_by_digit(const Keys *from, uint64_t *to, unsigned shift, unsigned bits) {
    uint32_t places[1U << WIDEST_DIGIT], mask = (1U << bits) - 1, total = 0;
    const uint64_t *keys = from->items, *end = keys + from->count;
    memset(places, 0, sizeof *places << bits);
    for (const uint64_t *key = keys; key < end; key++)
        places[*key >> shift & mask]++;
    for (uint32_t digit = 0; digit <= mask; digit++) {
        uint32_t count = places[digit];
        places[digit] = total;
        total += count;
    }
    for (const uint64_t *key = keys; key < end; key++)
        to[places[*key >> shift & mask]++] = *key;
}

void radix_sort(Arena *arena, Keys *keys, Keys *spare, uint32_t highest) {
    if (keys->count < 2 || highest == 0)
        return;
    unsigned bits = bits_in(highest), widest = bits_in(keys->count) + 1;
    widest = widest < NARROWEST_DIGIT ? NARROWEST_DIGIT : widest;
    widest = widest > WIDEST_DIGIT ? WIDEST_DIGIT : widest;
    unsigned passes = (bits + widest - 1) / widest, digit = (bits + passes - 1) / passes;
    for (unsigned pass = 0; pass < passes; pass++) {
        sort_by_digit(keys, ARENA_RESERVE(arena, spare, keys->count), 32 + pass * digit, digit);
        Keys sorted = {spare->items, keys->count, spare->capacity};
        *spare = *keys;
        *keys = sorted;
    }
}

size_t keys_find(const Keys *keys, uint64_t rank) {
    size_t low = 0, high = keys->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (key_rank(keys->items[middle]) < rank)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
