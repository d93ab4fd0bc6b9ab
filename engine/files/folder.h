// Reading a game's files. Everything that a game loads comes through here. A path may run on into
// a pack, as /dir/game.zip/main.lua does.
#pragma once

#include "base/file.h"

bool folder_read(const char *path, size_t limit, Text *bytes, Error *error);
// Whether the file holds exactly those bytes.
bool folder_has_copy(const char *path, const Text *bytes);
// Changes when the file does. 0 if it, or the pack that held it, is missing.
uint64_t folder_stamp(const char *path);

// A pack itself is a regular file.
FileKind folder_kind(const char *path);
// As folder_list, for a folder, a pack or a folder in a pack.
StringList folder_names(const char *path);
// The pack that a file lies in, or else the file itself.
Path folder_outermost_file(const char *path);
// Whether it is a pack or lies in one.
bool folder_is_packed(const char *folder);
