// A bitmap is ready to be copied to the screen pixel for pixel: an image at one
// size and angle, a word, a disc. Each is made once, and found again by a hash of what it was made
// from, so a steady frame scales, turns and shapes nothing.
#pragma once

#include "platform/render/pixels.h"

#include <pixman.h>

// Good until the next bitmap_cache_end_frame. 0 is none.
typedef uint32_t BitmapId;

// Where the GPU's renderer keeps its copy.
typedef struct {
    uint32_t packing; // the place is good while this is the atlas's own
    int page, x, y;
} AtlasPlace;

enum { BITMAP_STRIP_WIDTH = 8 };

// The rows of an upright strip of a bitmap that are not clear, and its longest run of opaque ones.
typedef struct {
    int ink_top, ink_bottom, opaque_top, opaque_bottom;
} BitmapStrip;

typedef struct {
    Hash key;
    pixman_image_t *image;         // Pixels, or the bytes of a mask; NULL if nothing shows
    PixelBox inked;                // outside this it is clear
    int opaque_top, opaque_bottom; // rows that hide what is behind them, right across `inked`
    BitmapStrip *strips;           // NULL until bitmap_strips is called
    bool is_mask;
    float advance;             // of a word that has been measured, in ems
    PixelPoint origin;         // of a word that has been drawn: the start of its baseline
    uint64_t added, last_used; // frames
    AtlasPlace in_atlas[2];    // on a page that is not smoothed, and on one that is
    bool for_upload;           // only the GPU draws it, so its pixels go once they are uploaded
} Bitmap;

// Zeroed, it is empty.
typedef struct {
    ARRAY(Bitmap) all;
    ARRAY(BitmapId) by_key; // a hash table
    uint64_t frame;
    size_t bytes, bytes_kept; // now, and after the last sweep
    size_t bytes_added;       // in this frame
} BitmapCache;

static inline Bitmap *bitmap_cache_get(const BitmapCache *cache, BitmapId id) {
    return &cache->all.items[id - 1];
}

BitmapId bitmap_cache_find(BitmapCache *cache, Hash key);
// Takes over the image, which may be NULL.
BitmapId bitmap_cache_add(BitmapCache *cache, Hash key, pixman_image_t *image);
// The same picture, with each pixel a square of that side.
BitmapId bitmap_cache_magnified(BitmapCache *cache, BitmapId id, int zoom);
// A copy of a part of it.
BitmapId bitmap_cache_part(BitmapCache *cache, BitmapId id, PixelBox part);
// Frees the pixels, and keeps all that is known of them.
void bitmap_cache_drop_pixels(BitmapCache *cache, Bitmap *bitmap);
// Forgets those that have not been used lately, once there are enough to matter.
void bitmap_cache_end_frame(BitmapCache *cache);
void bitmap_cache_free(BitmapCache *cache);

// From the left, of a bitmap that has its pixels and is not a mask.
const BitmapStrip *bitmap_strips(Bitmap *bitmap);

// The start of a row of any pixman image.
static inline void *bitmap_row(pixman_image_t *image, int y) {
    return (char *)pixman_image_get_data(image) + (ptrdiff_t)y * pixman_image_get_stride(image);
}
