// The software renderer. It redraws only the tiles that have changed, a row of them at a time, so
// the pixels that it blends are still in the processor's cache.
#pragma once

#include "platform/render/blend.h"
#include "platform/render/damage.h"

#include <SDL_surface.h>

// Zeroed, it is ready.
typedef struct {
    Damage damage;
    pixman_image_t *target;
    PixelRows pixels;        // the same
    pixman_image_t *color;   // one pixel that repeats
    ARRAY(SDL_Rect) changes; // what the last call redrew
} Canvas;

// The surface is of the blit list's size, in SDL_PIXELFORMAT_RGB888, and holds what was last drawn
// unless damage_all has been called.
void canvas_draw(Canvas *canvas, const BlitList *blits, SDL_Surface *surface);
void canvas_free(Canvas *canvas);

// A surface that suits a canvas, or NULL.
SDL_Surface *canvas_surface(int width, int height);
