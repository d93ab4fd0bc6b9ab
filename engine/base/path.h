// Paths are UTF-8 values with forward slashes. One that is too long becomes empty, and so names no
// file.
#pragma once

#include "base/common.h"

typedef struct {
    char text[1024];
} Path;

PRINTF_LIKE(1, 2) Path path_format(const char *format, ...);
// An absolute `name` stands as it is.
Path path_join(const char *folder, const char *name);
Path path_folder(const char *path);
const char *path_name(const char *path);
// The name without its extension.
Path path_stem(const char *path);
// Text as a part of a file's name: any ASCII but letters and digits becomes a hyphen.
Path path_plain_name(const char *text);
bool path_is_absolute(const char *path);
// By spelling alone, so both should come from file_real_path.
bool path_is_inside(const char *path, const char *folder);
// What follows the folder, in a path that is inside it.
const char *path_relative(const char *path, const char *folder);
// The nearest of `folder` and the folders above it that the path is inside.
Path path_common_folder(const char *path, const char *folder);
