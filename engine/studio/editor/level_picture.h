// An author's own pictures. They are kept in the user's folder, where any game can find them.
#pragma once

#include "studio/shell/tool.h"

bool level_picture_recognise(const char *path);
// Keeps a copy of the file, and tells the script its new name as the datum "@dropped".
bool level_picture_take(Studio *studio, const char *path, Error *error);
// Gives the script "@picture": { name, width, height } if the image is there to be drawn.
void level_picture_describe(Studio *studio, const char *name);
