// Reading a game's files. Everything that a game loads comes through here. A path may run on into
// a pack, as /dir/game.zip/main.lua does.
#pragma once

#include "base/file.h"

typedef enum { LOOKUP_FOUND, LOOKUP_ABSENT, LOOKUP_REFUSED } Lookup;

// Finds a file that a script named inside `folder`, which it can never lead out of. The error is
// set only for a refusal.
Lookup folder_find(const char *folder, const char *name, Path *found, Error *error);
// The same for a file or a folder.
Lookup folder_find_any(const char *folder, const char *name, Path *found, Error *error);
bool folder_read(const char *path, size_t limit, Text *bytes, Error *error);
// Changes when the file does. 0 if it, or the pack that held it, is missing.
uint64_t folder_stamp(const char *path);

// A pack itself is a regular file.
FileKind folder_kind(const char *path);
// As folder_list, for a folder, a pack or a folder in a pack.
NameList folder_names(const char *path);
// Whether it is a pack or lies in one.
bool folder_is_packed(const char *folder);
