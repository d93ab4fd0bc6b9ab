// The last seconds of what was drawn, kept as draw lists rather than pixels, so that keeping them
// costs almost nothing. Time in which nothing was drawn hardly counts, so a pause does not wipe it.
#pragma once

#include "draw/list.h"

enum { FILM_REELS = 7 }; // a second each

// In memory it is followed by what its list points to.
typedef struct {
    size_t size; // with all that
    double time;
    Rect area; // the game's
    DrawList list;
} FilmFrame;

typedef struct {
    char *bytes;
    size_t used;
    double began;
} Reel;

// Zeroed, it is empty.
typedef struct {
    Reel reels[FILM_REELS];
    size_t newest;
    double time, last_kept;
} Film;

typedef ARRAY(const FilmFrame *) FilmFrames;

// `seconds` have passed since the last call. Frames that come too fast for a GIF are dropped.
void film_add(Film *film, const DrawList *list, Rect area, double seconds);
// A film of its own, which another thread may read.
Film film_copy(const Film *film);
// From the oldest. They last as long as the film is left alone.
FilmFrames film_frames(const Film *film);
void film_free(Film *film);
