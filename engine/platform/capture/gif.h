// Draws a film again, and writes the game's part of it as a GIF that loops.
#pragma once

#include "platform/capture/frame_history.h"
#include "platform/render/offscreen.h"

bool gif_save(Easel *easel, const Film *film, const char *path, Error *error);
