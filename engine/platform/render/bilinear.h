// Turns an image, blending the four nearest pixels. pixman vectorises this only for upright images.
#pragma once

#include "platform/render/bitmap_cache.h"

// Fills all of `to`. The transform leads from its pixels to those of `from`, outside which is
// clear.
void bilinear_draw(pixman_image_t *from, pixman_image_t *to,
                   const struct pixman_f_transform *transform);
