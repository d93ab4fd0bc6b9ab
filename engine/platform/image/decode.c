#include "platform/image/decode.h"

#include <SDL_image.h>

// Orientation.

typedef struct {
    const uint8_t *bytes;
    size_t length;
    bool big_endian;
} Bytes;

// Past the end, everything is 0.
static uint32_t number_at(Bytes from, size_t offset, size_t size) {
    uint32_t number = 0;
    for (size_t i = 0; i < size && offset + size <= from.length; i++)
        number = number << 8U | from.bytes[offset + (from.big_endian ? i : size - 1 - i)];
    return number;
}

static unsigned orientation_in(Bytes exif) {
    enum { ORIENTATION_TAG = 0x0112, ENTRY_BYTES = 12 };
    exif.big_endian = number_at(exif, 0, 1) == 'M';
    size_t table = number_at(exif, 4, 4);
    for (size_t i = 0; i < number_at(exif, table, 2); i++) {
        size_t entry = table + 2 + i * ENTRY_BYTES;
        uint32_t value = number_at(exif, entry + 8, 2);
        if (number_at(exif, entry, 2) == ORIENTATION_TAG && value >= 1 && value <= 8)
            return value;
    }
    return 1;
}

unsigned decode_orientation(const uint8_t *jpeg, size_t length) {
    enum { EXIF_MARKER = 0xFFE1, EXIF_NAME = 0x45786966, EXIF_HEADER_BYTES = 10 };
    Bytes file = {jpeg, length, true};
    for (size_t at = 2; at + EXIF_HEADER_BYTES < length && jpeg[at] == 0xFF;
         at += 2 + number_at(file, at + 2, 2)) {
        size_t start = at + EXIF_HEADER_BYTES;
        if (number_at(file, at, 2) == EXIF_MARKER && number_at(file, at + 4, 4) == EXIF_NAME)
            return orientation_in((Bytes){jpeg + start, length - start, false});
    }
    return 1;
}

// Takes over the bitmap.
static pixman_image_t *set_upright(pixman_image_t *stored, unsigned orientation) {
    static const bool FROM_RIGHT[] = {[2] = true, [3] = true, [7] = true, [8] = true};
    static const bool FROM_BOTTOM[] = {[3] = true, [4] = true, [6] = true, [7] = true, [8] = false};
    int width = pixman_image_get_width(stored), height = pixman_image_get_height(stored);
    bool sideways = orientation >= 5;
    pixman_image_t *upright = pixman_image_create_bits(PIXMAN_a8r8g8b8, sideways ? height : width,
                                                       sideways ? width : height, NULL, 0);
    for (int y = 0; upright && y < height; y++) {
        const Pixel *row = bitmap_row(stored, FROM_BOTTOM[orientation] ? height - 1 - y : y);
        for (int x = 0; x < width; x++)
            ((Pixel *)bitmap_row(upright, sideways ? x : y))[sideways ? y : x] =
                row[FROM_RIGHT[orientation] ? width - 1 - x : x];
    }
    pixman_image_unref(stored);
    return upright;
}

// Pixels.

static void *surface_row(const SDL_Surface *surface, int y) {
    return (char *)surface->pixels + (ptrdiff_t)y * surface->pitch;
}

// SDL_image labels a grey PNG with a clear colour as 16-bit colour. Its bytes are grey and alpha.
static SDL_Surface *from_grey(const SDL_Surface *grey) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, grey->w, grey->h, 32, SDL_PIXELFORMAT_ABGR8888);
    for (int y = 0; surface && y < grey->h; y++) {
        const uint8_t *from = surface_row(grey, y);
        uint32_t *to = surface_row(surface, y);
        for (int x = 0; x < grey->w; x++, from += 2)
            to[x] = from[0] * 0x010101U | (uint32_t)from[1] << 24U;
    }
    return surface;
}

static SDL_Surface *with_four_bytes(SDL_Surface *loaded) {
    if (loaded->format->format == SDL_PIXELFORMAT_ABGR8888)
        return loaded;
    SDL_Surface *surface = loaded->format->BytesPerPixel == 2
                               ? from_grey(loaded)
                               : SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_ABGR8888, 0);
    SDL_FreeSurface(loaded);
    return surface;
}

static void turn_into_pixels(SDL_Surface *surface, Pixel always_set) {
    for (int y = 0; y < surface->h; y++) {
        uint32_t *row = surface_row(surface, y);
        for (int x = 0, width = surface->w; x < width; x++) {
            uint32_t red = row[x] & 0xFFU, green = row[x] & 0xFF00U, blue = row[x] >> 16U & 0xFFU;
            row[x] =
                pixel_scaled(0xFF000000U | red << 16U | green | blue, row[x] >> 24U) | always_set;
        }
    }
}

static void free_surface(pixman_image_t *bitmap, void *surface) {
    (void)bitmap;
    SDL_FreeSurface(surface);
}

pixman_image_t *decode_image(const Text *file) {
    const uint8_t *bytes = (const uint8_t *)file->bytes;
    SDL_Surface *surface = IMG_Load_RW(SDL_RWFromConstMem(bytes, (int)file->length), true);
    if (!surface)
        return NULL;
    // A JPEG's fourth byte is not alpha but the black of CMYK, which multiplies the rest as alpha
    // does.
    bool jpeg = bytes[0] == 0xFF, inks = jpeg && surface->format->BytesPerPixel == 4;
    if (!inks && !(surface = with_four_bytes(surface)))
        return NULL;
    turn_into_pixels(surface, jpeg ? 0xFF000000U : 0);
    pixman_image_t *bitmap = pixman_image_create_bits(PIXMAN_a8r8g8b8, surface->w, surface->h,
                                                      surface->pixels, surface->pitch);
    pixman_image_set_destroy_function(bitmap, free_surface, surface);
    unsigned orientation = jpeg ? decode_orientation(bytes, file->length) : 1;
    return orientation == 1 ? bitmap : set_upright(bitmap, orientation);
}
