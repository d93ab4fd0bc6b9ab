// Reading a game's files. Everything that a game loads comes through here.
#pragma once

#include "base/file.h"

typedef enum { LOOKUP_FOUND, LOOKUP_ABSENT, LOOKUP_REFUSED } Lookup;

// Finds a name that a script gave inside `folder`, which it can never lead out of. The error is
// set only for a refusal.
Lookup folder_find(const char *folder, const char *name, Path *found, Error *error);
bool folder_read(const char *path, size_t limit, Text *bytes, Error *error);
// Changes when the file does.
uint64_t folder_stamp(const char *path);
