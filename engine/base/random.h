// Seeded random numbers (SplitMix64), the same on every machine.
#pragma once

#include "base/hash.h"

typedef struct {
    uint64_t state;
} Random;

// Streams of one seed are unrelated to each other.
static inline Random random_seeded(uint64_t seed, uint64_t stream) {
    return (Random){hash_integer(hash_integer(HASH_START, seed), stream)};
}

static inline uint64_t random_bits(Random *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

// From 0 up to, but not including, 1.
static inline double random_unit(Random *random) {
    return (double)(random_bits(random) >> 11U) * 0x1p-53;
}

static inline double random_between(Random *random, double low, double high) {
    return low + (high - low) * random_unit(random);
}

// From 0 to `count` - 1.
static inline uint64_t random_below(Random *random, uint64_t count) {
    return random_bits(random) % count;
}
