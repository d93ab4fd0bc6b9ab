// Draws a film again, and writes the game's part of it as a GIF that loops.
#pragma once

#include "platform/easel.h"
#include "platform/film.h"

// Only one thread may be in here at a time, because of giflib's choice of colours.
bool gif_save(Easel *easel, const Film *film, const char *path, Error *error);
