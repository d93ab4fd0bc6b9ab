// The small types that the whole simulation shares.
#pragma once

#include "base/memory/hash_index.h"
#include "base/suggest.h"

typedef int64_t Tick;

// Red, green, blue and alpha, as in 0xRRGGBBAA.
typedef uint32_t Color;
#define COLOR_WHITE ((Color)0xFFFFFFFF)

// An image or a sound, numbered by whoever runs the game. 0 is none.
typedef uint32_t AssetId;

// What a script calls a thing. Names are how play's state finds its place again after a reload.
typedef struct {
    char text[128];
} Name;

// An index that finds nothing.
#define NOT_FOUND SIZE_MAX

// No position, speed or size goes past this, so sums of them stay finite.
#define WORLD_LIMIT 1e12

typedef struct {
    double x, y;
} Vector;

// Whatever takes a name from a user refuses one that is too long. Other text, which is only shown,
// is cut here and ends in "…".
Name name_of(const char *string);

// It has 62 bits, so that a handle can hold it.
static inline Hash name_key(const char *name) {
    return hash_string(HASH_START, name) >> 2U;
}

// `items` is an array of structs that each begin with a Name.
size_t name_find(const void *items, size_t count, size_t item_size, const char *name);
Suggestion name_suggest(const void *items, size_t count, size_t item_size, const char *name);

#define FIND_NAMED(array, name)                                                                    \
    name_find((array)->items, (array)->count, sizeof(*(array)->items), name)
// The same for an INDEXED_ARRAY whose keys are name_key's, in a time that does not grow with it.
#define FIND_INDEXED(array, name) hash_index_find(&(array)->index, name_key(name))
#define SUGGEST_NAMED(array, name)                                                                 \
    name_suggest((array)->items, (array)->count, sizeof(*(array)->items), name)
