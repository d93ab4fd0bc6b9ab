#include "platform/capture/frame_history.h"

#include "base/maths.h"
#include "base/os/system.h"

// A scene of many thousands of things fills a reel early, and so makes a shorter film.
#define REEL_BYTES (4 * MEBIBYTE)
#define REEL_SECONDS 1.0
#define SHORTEST_FRAME 0.03
#define LONGEST_FRAME 0.25

static size_t frame_size(const DrawList *list) {
    size_t size = sizeof(FilmFrame) + list->commands.count * sizeof(DrawCommand) +
                  list->points.count * sizeof(Point) + list->strings.length;
    return (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
}

static void *copy_to(char **end, const void *bytes, size_t size) {
    *end += size;
    return size ? memcpy(*end - size, bytes, size) : NULL;
}

// There is room for it.
static void append(Reel *reel, const FilmFrame *frame) {
    if (!reel->bytes)
        reel->bytes = system_reserve(REEL_BYTES);
    if (!reel->bytes)
        return;
    char *end = reel->bytes + reel->used;
    DrawList *list = &((FilmFrame *)copy_to(&end, frame, sizeof *frame))->list;
    list->commands.items =
        copy_to(&end, list->commands.items, list->commands.count * sizeof(DrawCommand));
    list->points.items = copy_to(&end, list->points.items, list->points.count * sizeof(Point));
    list->strings.bytes = copy_to(&end, list->strings.bytes, list->strings.length);
    reel->used += frame->size;
}

void film_add(Film *film, const DrawList *list, Rect area, double seconds) {
    film->time += lesser(seconds, LONGEST_FRAME);
    FilmFrame frame = {frame_size(list), film->time, area, *list};
    Reel *reel = &film->reels[film->newest];
    if ((reel->used && film->time - film->last_kept < SHORTEST_FRAME) || frame.size > REEL_BYTES)
        return;
    if (reel->used + frame.size > REEL_BYTES || film->time - reel->began > REEL_SECONDS) {
        film->newest = (film->newest + 1) % FILM_REELS;
        reel = &film->reels[film->newest];
        reel->used = 0;
        reel->began = film->time;
    }
    append(reel, &frame);
    film->last_kept = film->time;
}

static const FilmFrame *frame_at(const Reel *reel, size_t offset) {
    return (const FilmFrame *)(reel->bytes + offset);
}

Film film_copy(const Film *film) {
    Film copy = {.newest = film->newest};
    for (size_t i = 0; i < FILM_REELS; i++) {
        const Reel *reel = &film->reels[i];
        for (size_t offset = 0; offset < reel->used; offset += frame_at(reel, offset)->size)
            append(&copy.reels[i], frame_at(reel, offset));
    }
    return copy;
}

FilmFrames film_frames(const Film *film) {
    FilmFrames frames = {0};
    for (size_t i = 1; i <= FILM_REELS; i++) {
        const Reel *reel = &film->reels[(film->newest + i) % FILM_REELS];
        for (size_t offset = 0; offset < reel->used; offset += frame_at(reel, offset)->size)
            *ARRAY_PUSH(&frames) = frame_at(reel, offset);
    }
    return frames;
}

void film_free(Film *film) {
    for (size_t i = 0; i < FILM_REELS; i++)
        if (film->reels[i].bytes)
            system_release(film->reels[i].bytes, REEL_BYTES);
    *film = (Film){0};
}
