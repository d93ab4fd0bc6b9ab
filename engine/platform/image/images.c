#include "platform/image/images.h"

#include "platform/image/decode.h"

#include <SDL_error.h>

// An image of this many pixels takes a few milliseconds to decode again.
enum { MOST_PIXELS_DROPPED = 512 * 1024 };
enum { MAX_MEGAPIXELS = 128 }; // of all images together

static void drop_pixels(Image *image) {
    if (image->bitmap)
        pixman_image_unref(image->bitmap);
    image->bitmap = NULL;
}

static void free_image(Image *image) {
    drop_pixels(image);
    text_free(&image->file);
}

static bool has_room(const Images *images, const Asset *asset, Error *error) {
    return images->claimed <= MAX_MEGAPIXELS * (int64_t)1000000 ||
           FAIL(error, "%s: the game's images are past the limit of %d million pixels in all",
                asset->name, MAX_MEGAPIXELS);
}

static bool load(Images *images, Image *image, const Asset *asset, Error *error) {
    if (!has_room(images, asset, error) || !assets_read(asset, &image->file, error))
        return false;
    image->bitmap = decode_image(&image->file);
    if (!image->bitmap)
        return FAIL(error, "%s: the image is damaged (%s)", asset->name, SDL_GetError());
    image->size =
        (PixelPoint){pixman_image_get_width(image->bitmap), pixman_image_get_height(image->bitmap)};
    images->claimed += image->claimed = (int64_t)image->size.x * image->size.y;
    return has_room(images, asset, error);
}

static void refresh(Images *images, Image *image, const Asset *asset) {
    image->version = asset->version;
    if (asset->kind != ASSET_IMAGE || !*asset->path)
        return;
    Image fresh = {.identity = hash_integer('I', ++images->files_read), .version = asset->version};
    Error error;
    images->claimed -= image->claimed;
    if (load(images, &fresh, asset, &error)) {
        free_image(image);
        *image = fresh;
        images->any_to_drop = true;
    } else {
        image->claimed = fresh.claimed;
        free_image(&fresh);
        *fault_raise(&images->fault) = error;
    }
}

Image *images_get(Images *images, AssetId id) {
    const Asset *asset = images->assets ? assets_get(images->assets, id) : NULL;
    if (!asset)
        return NULL;
    while (images->all.count <= id)
        *ARRAY_PUSH(&images->all) = (Image){0};
    Image *image = &images->all.items[id];
    if (image->version != asset->version)
        refresh(images, image, asset);
    return image->identity ? image : NULL;
}

pixman_image_t *images_pixels(Images *images, Image *image) {
    if (!image->bitmap) {
        image->bitmap = decode_image(&image->file);
        image->kept = image->used;
        images->any_to_drop = true;
    }
    image->used = true;
    return image->bitmap;
}

void images_end_frame(Images *images) {
    for (size_t i = 0; images->any_to_drop && i < images->all.count; i++) {
        Image *image = &images->all.items[i];
        if (!image->kept && image->size.x * image->size.y <= MOST_PIXELS_DROPPED)
            drop_pixels(image);
    }
    images->any_to_drop = false;
}

void images_reset(Images *images, const Assets *assets) {
    for (size_t i = 0; i < images->all.count; i++)
        free_image(&images->all.items[i]);
    ARRAY_FREE(&images->all);
    *images = (Images){.assets = assets, .files_read = images->files_read};
}
