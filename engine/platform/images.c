#include "platform/images.h"

#include <SDL_image.h>

// An image of this many pixels takes a few milliseconds to decode again.
enum { MOST_PIXELS_DROPPED = 512 * 1024 };

static void turn_into_pixels(SDL_Surface *surface) {
    for (int y = 0; y < surface->h; y++) {
        uint32_t *row = (uint32_t *)((char *)surface->pixels + (ptrdiff_t)y * surface->pitch);
        for (int x = 0, width = surface->w; x < width; x++) {
            uint32_t red = row[x] & 0xFFU, green = row[x] & 0xFF00U, blue = row[x] >> 16U & 0xFFU;
            row[x] = pixel_scaled(0xFF000000U | red << 16U | green | blue, row[x] >> 24U);
        }
    }
}

static void free_surface(pixman_image_t *bitmap, void *surface) {
    (void)bitmap;
    SDL_FreeSurface(surface);
}

static pixman_image_t *decode(const Text *file) {
    SDL_Surface *surface = IMG_Load_RW(SDL_RWFromConstMem(file->bytes, (int)file->length), true);
    if (surface && surface->format->format != SDL_PIXELFORMAT_ABGR8888) {
        SDL_Surface *loaded = surface;
        surface = SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_ABGR8888, 0);
        SDL_FreeSurface(loaded);
    }
    if (!surface)
        return NULL;
    turn_into_pixels(surface);
    pixman_image_t *bitmap = pixman_image_create_bits(PIXMAN_a8r8g8b8, surface->w, surface->h,
                                                      surface->pixels, surface->pitch);
    pixman_image_set_destroy_function(bitmap, free_surface, surface);
    return bitmap;
}

static void drop_pixels(Image *image) {
    if (image->bitmap)
        pixman_image_unref(image->bitmap);
    image->bitmap = NULL;
}

static void free_image(Image *image) {
    drop_pixels(image);
    text_free(&image->file);
}

static bool load(Image *image, const Asset *asset, Error *error) {
    if (!assets_read(asset, &image->file, error))
        return false;
    image->bitmap = decode(&image->file);
    if (!image->bitmap)
        return FAIL(error, "%s: the image is damaged (%s)", asset->path, IMG_GetError());
    image->size =
        (PixelPoint){pixman_image_get_width(image->bitmap), pixman_image_get_height(image->bitmap)};
    return true;
}

static void refresh(Images *images, Image *image, const Asset *asset) {
    image->version = asset->version;
    if (asset->kind != ASSET_IMAGE || !*asset->path)
        return;
    Image fresh = {.identity = hash_integer('I', ++images->files_read), .version = asset->version};
    if (load(&fresh, asset, &images->fault)) {
        free_image(image);
        *image = fresh;
        images->any_to_drop = true;
    } else {
        free_image(&fresh);
        images->has_fault = true;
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
        image->bitmap = decode(&image->file);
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
    images->assets = assets;
    images->has_fault = false;
}
