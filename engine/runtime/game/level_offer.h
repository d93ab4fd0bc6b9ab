// A level's file as an editor sees it. The datum "@file" is { id, name, stem, exists, level },
// where `id` stands for the path, which a script is never told.
#pragma once

#include "runtime/game/level.h"

// Differs between files, and is the same however the path is spelt.
Name level_file_id(const char *path);
// Adds "@file". With `written` it also says "saved": true. The path "" gives an empty object.
bool level_offer(const char *path, bool written, InputLog *data, Error *error);
