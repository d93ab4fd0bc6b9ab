// Draws lists on a surface of its own, with no display. Each thread may have one.
#pragma once

#include "platform/render/canvas.h"
#include "platform/render/painter.h"

// Zeroed, it is ready.
typedef struct {
    Painter painter;
    Canvas canvas;
    SDL_Surface *surface;
} Offscreen;

// As painter_paint, and then `surface` holds the picture.
bool offscreen_draw(Offscreen *offscreen, const DrawList *list, Rect part, PixelPoint size,
                    Error *error);
bool offscreen_save_png(const Offscreen *offscreen, const char *path, Error *error);
void offscreen_free(Offscreen *offscreen);
