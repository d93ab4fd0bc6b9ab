// What a game looked like, and where it was, when it was last opened. Comparing two sightings tells
// whether a game is one that was seen before, even if it has since been moved or edited.
#pragma once

#include <jansson.h>
#include <stdbool.h>

typedef enum {
    LIKENESS_NONE,
    LIKENESS_ELSEWHERE, // a second download, or the only copy that is left
    LIKENESS_IN_PLACE,  // a new version where the old one was
    LIKENESS_SAME_FILE, // the same folder, pack or script, wherever it is now
} Likeness;

// A JSON object, as it is stored. The caller releases it.
json_t *sighting_of(const char *script);
// "" if it has no such key.
const char *sighting_text(const json_t *sighting, const char *key);
// A title alone is never enough, since anyone can copy one.
Likeness sighting_compare(const json_t *earlier, const json_t *now);
// Whether that game is no longer where it was seen.
bool sighting_has_gone(const json_t *earlier);
// Whether it is a folder that was copied from that game, and made into another under a new title.
bool sighting_is_spin_off(const json_t *earlier, const json_t *now);
