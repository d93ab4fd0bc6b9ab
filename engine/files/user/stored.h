// The files in the user's folder. Each is a JSON object with a version. One from a newer Pipit is
// left alone, and one that is damaged is set aside and reported, so that writing never loses
// either.
#pragma once

#include "base/file.h"

#include <jansson.h>

typedef struct {
    int version;
    bool (*is_whole)(const json_t *root);
} StoredFormat;

// Gives NULL in `root` if there is nothing to read. False if the file must not be replaced.
bool stored_read(const char *path, StoredFormat format, json_t **root, Error *error);
// Adds the version, and makes the folder.
bool stored_write(const char *path, StoredFormat format, json_t *root, Error *error);
// Renames a damaged file, and reports it.
bool stored_set_aside(const char *path, Error *error);
