// The GPU's renderer. It uploads what is new in the atlas, and hands the frame's mesh to SDL.
#pragma once

#include "platform/render/painter.h"

#include <SDL_video.h>

typedef struct Gpu Gpu;

// NULL if there is no driver, or if it only imitates a GPU and that is not `accept_imitation`.
Gpu *gpu_open(SDL_Window *window, bool vsync, bool accept_imitation);
void gpu_close(Gpu *gpu);
PixelPoint gpu_size(const Gpu *gpu);
// Makes the next frame. It must always be given the same painter.
void gpu_paint(Gpu *gpu, Painter *painter, const DrawList *list, PixelPoint size);
// Draws and presents that frame, unless it is the same as the last one.
void gpu_show(Gpu *gpu);
// The window has lost its pixels, and with `textures` so has the GPU.
void gpu_forget(Gpu *gpu, bool textures);
