// The one rule for writing over a user's file: never one that the game reads, unless the point is
// to edit it, and then never one that has changed since it was read.
#pragma once

#include "files/assets.h"

// A chunk that Pipit puts in its PNGs, so that an earlier screenshot is told from a game's art.
#define OVERWRITE_PNG_MARK "tEXtSoftware\0Pipit"

// Refuses a path that the game has read or would read in place of another, and any file in its
// folder that it could read, unless Pipit wrote that as a result.
bool overwrite_check(const Setup *setup, Assets *assets, const char *path, Error *error);
// For an edit. `stamp` is the FileInfo's from before the file was read.
bool overwrite_if_unchanged(const char *path, uint64_t stamp, const void *bytes, size_t length,
                            Error *error);

// Whether two paths lead to one file, which need not exist yet.
bool overwrite_is_same_file(const char *a, const char *b);
