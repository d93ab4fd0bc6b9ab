// The pictures that a user has given to a level editor. Each one's name ends in a digest of its
// bytes, so it never replaces another, and only a game that was told the name can find it.
#pragma once

#include "base/file.h"

Path pictures_folder(void);
// Keeps a copy of the picture that was read from `path`, and gives its name.
bool pictures_keep(const char *path, const Text *bytes, Path *name, Error *error);
bool pictures_find(const char *name, Path *found);
