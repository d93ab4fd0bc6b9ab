// A game's images, each decoded when it is first wanted and again when its file changes. If the new
// file is broken, the old picture stays.
#pragma once

#include "platform/stamps.h"
#include "runtime/assets.h"

typedef struct {
    pixman_image_t *bitmap; // NULL if it has never been whole
    Hash identity;          // differs for each file that is decoded
    bool tried;
    uint32_t version; // of the asset when it was last tried
} Image;

// Zeroed apart from `assets`, it is empty.
typedef struct {
    const Assets *assets;
    ARRAY(Image) all; // by AssetId
    uint64_t decodings;
    bool has_fault; // until the owner clears it
    Error fault;
} Images;

// NULL if there is nothing to draw. It lasts until the next call.
const Image *images_get(Images *images, AssetId id);
// Forgets every image, and goes on with other assets, which may be NULL.
void images_reset(Images *images, const Assets *assets);
