// The two things that most of a frame is made of: a plain fill, and a picture laid over what is
// there. They give what pixman gives, without its set-up, which costs more than a small box's
// pixels.
#pragma once

#include "platform/render/pixels.h"

// A box of pixels in memory, from its top left.
typedef struct {
    Pixel *first;
    ptrdiff_t stride; // in pixels
} PixelRows;

void blend_fill(PixelRows to, PixelPoint size, Pixel opaque);
void blend_over(PixelRows to, PixelPoint size, PixelRows from);
