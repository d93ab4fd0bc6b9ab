// pipit.json, at the top of a pack or in a game's folder: which script to run, and the game's id.
#pragma once

#include "base/file.h"
#include "sim/types.h"

#define MANIFEST_NAME "pipit.json"

typedef struct {
    Path script;
    Name id; // "" if it has none
} Manifest;

bool manifest_exists(const char *folder);
bool manifest_read(const char *folder, Manifest *manifest, Error *error);
// The nearest folder, from the script's own upward, whose manifest names it; or "".
Path manifest_find(const char *script, Manifest *manifest);

// `main` is the script's path from the manifest's folder. `id` may be "".
Text manifest_text(const char *main, const char *id);
bool manifest_write(const char *folder, const char *script, const char *id, Error *error);

// An id is a word, a dash and 32 hexadecimal digits. It is safe in a path.
enum { ID_WORD_BYTES = 24 };
bool manifest_is_id(const char *text);
