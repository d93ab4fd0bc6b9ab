// A 64-bit hash that is the same on every machine. Recordings store it, so it must not change.
#pragma once

#include "base/common.h"

#include <string.h>

typedef uint64_t Hash;

#define HASH_START ((Hash)0x5069706974U)

static inline Hash hash_integer(Hash hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U + 1;
    hash = (hash ^ (hash >> 32U)) * 0xD6E8FEB86659FD93U;
    return hash ^ (hash >> 29U);
}

static inline Hash hash_number(Hash hash, double value) {
    uint64_t bits = 0;
    // Zero's sign and a NaN's payload vary with the compiler, and mean nothing.
    if (value < 0 || value > 0)
        memcpy(&bits, &value, sizeof bits);
    return hash_integer(hash, bits);
}

static inline Hash hash_bytes(Hash hash, const void *bytes, size_t length) {
    const uint8_t *next = bytes;
    uint64_t word = 0;
    for (size_t i = 0; i < length; i++) {
        word = word << 8U | next[i];
        if (i % 8 == 7)
            hash = hash_integer(hash, word);
    }
    return hash_integer(hash + length, word);
}

static inline Hash hash_string(Hash hash, const char *string) {
    return hash_bytes(hash, string, strlen(string));
}
