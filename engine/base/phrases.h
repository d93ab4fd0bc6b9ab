// Pipit's own words in another language, found by their English.
#pragma once

#include "base/common.h"

// Strings end to end, each with its NUL: an English phrase, its translation, and so on.
typedef struct {
    const char *pairs;
    size_t size;
} Phrases;

// The translation, or else `english`, which may be NULL. A format for printf gives such a format.
GIVES_FORMAT(2) const char *phrase_in(Phrases phrases, const char *english);
// Whether printf would take the same arguments for both. Every pair must pass this.
bool phrase_fits(const char *english, const char *translation);
