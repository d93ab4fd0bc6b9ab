#include "platform/images.h"

#include <SDL_image.h>

static void premultiply(SDL_Surface *surface) {
    for (int y = 0; y < surface->h; y++) {
        Pixel *row = (Pixel *)((char *)surface->pixels + (ptrdiff_t)y * surface->pitch);
        for (int x = 0, width = surface->w; x < width; x++)
            row[x] = pixel_scaled(row[x] | 0xFF000000U, row[x] >> 24U);
    }
}

static void free_surface(pixman_image_t *bitmap, void *surface) {
    (void)bitmap;
    SDL_FreeSurface(surface);
}

static pixman_image_t *decode(const Text *bytes) {
    SDL_Surface *loaded = IMG_Load_RW(SDL_RWFromConstMem(bytes->bytes, (int)bytes->length), true);
    SDL_Surface *surface =
        loaded ? SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
    SDL_FreeSurface(loaded);
    if (!surface)
        return NULL;
    premultiply(surface);
    pixman_image_t *bitmap = pixman_image_create_bits(PIXMAN_a8r8g8b8, surface->w, surface->h,
                                                      surface->pixels, surface->pitch);
    pixman_image_set_destroy_function(bitmap, free_surface, surface);
    return bitmap;
}

static pixman_image_t *load(const Asset *asset, Error *error) {
    Text bytes = {0};
    pixman_image_t *bitmap = NULL;
    if (assets_read(asset, &bytes, error) && !(bitmap = decode(&bytes)))
        error_set(error, ERROR_FAULT, "%s: the image is damaged (%s)", asset->path, IMG_GetError());
    text_free(&bytes);
    return bitmap;
}

static void refresh(Images *images, Image *image, const Asset *asset) {
    image->tried = true;
    image->version = asset->version;
    if (asset->kind != ASSET_IMAGE || !*asset->path)
        return;
    pixman_image_t *bitmap = load(asset, &images->fault);
    if (!bitmap) {
        images->has_fault = true;
        return;
    }
    if (image->bitmap)
        pixman_image_unref(image->bitmap);
    image->bitmap = bitmap;
    image->identity = hash_integer('I', ++images->decodings);
}

const Image *images_get(Images *images, AssetId id) {
    const Asset *asset = images->assets ? assets_get(images->assets, id) : NULL;
    if (!asset)
        return NULL;
    while (images->all.count <= id)
        *ARRAY_PUSH(&images->all) = (Image){0};
    Image *image = &images->all.items[id];
    if (!image->tried || image->version != asset->version)
        refresh(images, image, asset);
    return image->bitmap ? image : NULL;
}

void images_reset(Images *images, const Assets *assets) {
    for (size_t i = 0; i < images->all.count; i++)
        if (images->all.items[i].bitmap)
            pixman_image_unref(images->all.items[i].bitmap);
    ARRAY_FREE(&images->all);
    images->assets = assets;
    images->has_fault = false;
}
