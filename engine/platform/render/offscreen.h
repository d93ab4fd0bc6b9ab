// Draws lists on a surface of its own, with no display. Each thread may have one.
#pragma once

#include "platform/render/canvas.h"
#include "platform/render/painter.h"

// Zeroed, it is ready.
typedef struct {
    Painter painter;
    Canvas canvas;
    SDL_Surface *surface;
} Easel;

// As painter_paint, and then `surface` holds the picture.
bool easel_draw(Easel *easel, const DrawList *list, Rect part, PixelPoint size, Error *error);
bool easel_save_png(const Easel *easel, const char *path, Error *error);
void easel_free(Easel *easel);
