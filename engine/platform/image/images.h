// A game's images, each decoded when it is first wanted and again when its file changes. If the new
// file is broken, the old picture stays.
//
// Most are only ever made into one bitmap, so a small image's pixels are dropped at the end of the
// frame. They stay once a second frame has needed them.
#pragma once

#include "files/assets.h"
#include "platform/fault.h"
#include "platform/render/bitmap_cache.h"

typedef struct {
    Text file; // the last one that was whole
    PixelPoint size;
    Hash identity; // differs for each such file
    pixman_image_t *bitmap;
    bool used, kept;  // the bitmap: in some frame, and in more than one
    uint32_t version; // of the asset when it was last tried
    int64_t claimed;  // the pixels of the file last tried, even if they were too many
} Image;

// Zeroed apart from `assets`, it is empty.
typedef struct {
    const Assets *assets;
    ARRAY(Image) all; // by AssetId
    uint64_t files_read;
    int64_t claimed; // by them all
    bool any_to_drop;
    Fault fault;
} Images;

// NULL if there is nothing to draw. It lasts until the next call.
Image *images_get(Images *images, AssetId id);
// They last until the end of the frame. NULL if there is no room for them.
pixman_image_t *images_pixels(Images *images, Image *image);
void images_end_frame(Images *images);
// Forgets every image, and goes on with other assets, which may be NULL.
void images_reset(Images *images, const Assets *assets);
