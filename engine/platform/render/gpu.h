// The GPU's renderer. Bitmaps are packed into one texture as they are first drawn, and fills use a
// white corner of it, so a whole frame is two draw calls: what is opaque at the back, then the
// rest.
#pragma once

#include "platform/render/blit_list.h"

#include <SDL_video.h>

typedef struct Gpu Gpu;

// NULL if there is no driver, or if it only imitates a GPU and that is not `accept_imitation`.
Gpu *gpu_open(SDL_Window *window, bool vsync, bool accept_imitation);
void gpu_close(Gpu *gpu);
PixelPoint gpu_size(const Gpu *gpu);
// Draws and presents the blit list, unless it is the same as the last one.
void gpu_show(Gpu *gpu, BlitList *blits);
// The window has lost its pixels, and with `texture` so has the atlas.
void gpu_forget(Gpu *gpu, bool texture);
