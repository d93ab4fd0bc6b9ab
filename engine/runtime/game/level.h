// A level from a file, as the data that a game knows from the start.
#pragma once

#include "runtime/game/input.h"

#define MAX_LEVEL_BYTES (4 * MEBIBYTE)

// Adds "@level", which is a .json file's value or any other file's text, and "@level_file", its
// name. The folder is left out, because recordings keep both.
bool level_read(const char *path, InputLog *data, Error *error);
