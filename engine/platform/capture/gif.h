// Draws a history again, and writes the game's part of it as a GIF that loops.
#pragma once

#include "platform/capture/frame_history.h"
#include "platform/render/offscreen.h"

bool gif_save(Offscreen *offscreen, const FrameHistory *history, const char *path, Error *error);
