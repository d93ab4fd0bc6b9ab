// An image file as Pixels, the way up that its author saw it.
#pragma once

#include "platform/render/bitmap_cache.h"

// NULL if it is damaged, and then SDL_GetError says how.
pixman_image_t *decode_image(const Text *file);
// A camera's note of how it was held, from 1 (upright, or no note) to 8, as Exif counts.
unsigned decode_orientation(const uint8_t *jpeg, size_t length);
