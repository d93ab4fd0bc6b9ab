// From what a user or an `extends` calls a game to its script.
#pragma once

#include "base/file.h"

// The folder that holds the shipped scripts/ and assets/.
const char *locate_shipped(void);
bool locate_is_shipped(const char *path);
// `from` is the folder of the script that is asking, or NULL for the user.
bool locate_game(const char *name, const char *from, Path *script, Error *error);
