#include "platform/render/offscreen.h"

#include "base/file.h"

#include <SDL_image.h>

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

static size_t write_to_stream(SDL_RWops *file, const void *bytes, size_t size, size_t count) {
    fwrite(bytes, size, count, file->hidden.unknown.data1);
    return count; // file_commit reports a failure, with its cause
}

bool offscreen_save_png(const Offscreen *offscreen, const char *path, Error *error) {
    FileWriter writer;
    if (!file_begin(&writer, path, error))
        return false;
    SDL_RWops file = {.write = write_to_stream, .hidden.unknown.data1 = writer.stream};
    SDL_Surface *plain = SDL_ConvertSurfaceFormat(offscreen->surface, SDL_PIXELFORMAT_RGB24, 0);
    bool encoded = plain && IMG_SavePNG_RW(plain, &file, false) == 0;
    SDL_FreeSurface(plain);
    if (encoded)
        return file_commit(&writer, error);
    file_discard(&writer);
    return FAIL(error, "%s: cannot make a PNG: %s", path, IMG_GetError());
}

void offscreen_free(Offscreen *offscreen) {
    painter_free(&offscreen->painter);
    canvas_free(&offscreen->canvas);
    SDL_FreeSurface(offscreen->surface);
}
