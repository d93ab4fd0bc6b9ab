// Draws a film again, and writes the game's part of it as a GIF that loops.
#pragma once

#include "platform/easel.h"
#include "platform/film.h"

bool gif_save(Easel *easel, const Film *film, const char *path, Error *error);
