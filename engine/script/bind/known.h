// Remembers what a name stood for the last time. Lua keeps one copy of each short string, so its
// address identifies it, provided that whoever asks holds on to the string.
#pragma once

#include "base/common.h"

enum { KNOWN_BITS = 7 };

typedef struct {
    const void *name, *asker;
    size_t meaning;
} KnownName;

// In pairs, the newer first, so that two names which meet do not keep pushing each other out.
typedef struct {
    KnownName pairs[1U << KNOWN_BITS][2];
} KnownNames;

static inline KnownName *known_pair(KnownNames *known, const void *name, const void *asker) {
    uint64_t mixed = ((uint64_t)(uintptr_t)name + (uintptr_t)asker) * 0x9E3779B97F4A7C15U;
    return known->pairs[mixed >> (64U - KNOWN_BITS)];
}

// NULL if it is not remembered.
static inline const size_t *known_recall(KnownNames *known, const void *name, const void *asker) {
    const KnownName *pair = known_pair(known, name, asker);
    for (size_t i = 0; i < 2; i++)
        if (pair[i].name == name && pair[i].asker == asker)
            return &pair[i].meaning;
    return NULL;
}

static inline void known_remember(KnownNames *known, const void *name, const void *asker,
                                  size_t meaning) {
    KnownName *pair = known_pair(known, name, asker);
    pair[1] = pair[0];
    pair[0] = (KnownName){name, asker, meaning};
}
