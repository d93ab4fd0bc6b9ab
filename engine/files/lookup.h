// From a name that a script gave to a file in the game's folder.
#pragma once

#include "files/folder.h"

typedef enum { LOOKUP_FOUND, LOOKUP_ABSENT, LOOKUP_REFUSED } Lookup;

// Finds a file that a script named inside `folder`, which it can never lead out of. The error is
// set only for a refusal.
Lookup folder_find(const char *folder, const char *name, Path *found, Error *error);
// The same for a file or a folder.
Lookup folder_find_any(const char *folder, const char *name, Path *found, Error *error);
