#include "platform/render/offscreen.h"

#include "files/overwrite.h"

#include <SDL_image.h>
#include <zlib.h>

enum { LONGEST_SIDE = 16384 };

bool offscreen_draw(Offscreen *offscreen, const DrawList *list, Rect part, PixelPoint size,
                    Error *error) {
    if (!offscreen->surface || offscreen->surface->w != size.x || offscreen->surface->h != size.y) {
        SDL_FreeSurface(offscreen->surface);
        bool possible = int_min(size.x, size.y) > 0 && int_max(size.x, size.y) <= LONGEST_SIDE;
        offscreen->surface = possible ? canvas_surface(size.x, size.y) : NULL;
    }
    if (!offscreen->surface)
        return FAIL(error, "cannot make a picture of %d × %d pixels", size.x, size.y);
    canvas_draw(&offscreen->canvas, painter_paint(&offscreen->painter, list, part, size.x, size.y),
                offscreen->surface);
    return true;
}

static size_t add_to_text(SDL_RWops *file, const void *bytes, size_t size, size_t count) {
    text_add(file->hidden.unknown.data1, bytes, size * count);
    return count;
}

static void write_big_endian(FILE *stream, uint32_t number) {
    uint32_t swapped = SDL_SwapBE32(number);
    fwrite(&swapped, sizeof swapped, 1, stream);
}

static bool write_marked(const Text *png, const char *path, Error *error) {
    enum { HEADER_BYTES = 33, TYPE_BYTES = 4, MARK_BYTES = sizeof OVERWRITE_PNG_MARK - 1 };
    FileWriter writer;
    if (!file_begin(&writer, path, error))
        return false;
    fwrite(png->bytes, 1, HEADER_BYTES, writer.stream);
    write_big_endian(writer.stream, MARK_BYTES - TYPE_BYTES);
    fwrite(OVERWRITE_PNG_MARK, 1, MARK_BYTES, writer.stream);
    write_big_endian(writer.stream,
                     (uint32_t)crc32(0, (const Bytef *)OVERWRITE_PNG_MARK, MARK_BYTES));
    fwrite(png->bytes + HEADER_BYTES, 1, png->length - HEADER_BYTES, writer.stream);
    return file_commit(&writer, error);
}

bool offscreen_save_png(const Offscreen *offscreen, const char *path, Error *error) {
    Text png = {0};
    SDL_RWops file = {.write = add_to_text, .hidden.unknown.data1 = &png};
    SDL_Surface *plain = SDL_ConvertSurfaceFormat(offscreen->surface, SDL_PIXELFORMAT_RGB24, 0);
    bool saved = plain && IMG_SavePNG_RW(plain, &file, false) == 0
                     ? write_marked(&png, path, error)
                     : FAIL(error, "%s: cannot make a PNG: %s", path, IMG_GetError());
    SDL_FreeSurface(plain);
    text_free(&png);
    return saved;
}

void offscreen_free(Offscreen *offscreen) {
    painter_free(&offscreen->painter);
    canvas_free(&offscreen->canvas);
    SDL_FreeSurface(offscreen->surface);
}
