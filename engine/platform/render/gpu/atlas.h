// Where bitmaps lie in the GPU's textures, which are called pages. A bitmap is placed when it is
// first drawn, and stays there until so much is out of use that the whole atlas is emptied.
#pragma once

#include "platform/render/bitmap_cache.h"

#include <SDL_rect.h>

// Each page has a white square in its corner, for quads of plain colour.
enum { ATLAS_SIDE = 2048, WHITE_SIDE = 4, MOST_ATLAS_PAGES = 64, MOST_SHELVES = 256 };

enum { LARGEST_IN_ATLAS = ATLAS_SIDE / 2 };

// A row of a page, filled from the left with bitmaps of about one height.
typedef struct {
    int top, height, used;
} AtlasShelf;

typedef struct {
    bool smooth; // its pixels are blended when they are scaled
    AtlasShelf shelves[MOST_SHELVES];
    size_t shelf_count;
} AtlasPage;

typedef struct {
    BitmapId bitmap;
    bool smooth;
} Arrival;

// Zero it and call atlas_empty to begin.
typedef struct {
    ARRAY(AtlasPage) pages;
    ARRAY(Arrival) arrivals; // placed in this frame, and so to be uploaded
    uint32_t packing;        // counts the times that it has been emptied
    bool overflowed;         // in this frame, a bitmap found no room on the pages that there were
} Atlas;

// What is uploaded of a bitmap: its ink, and a clear border that keeps its neighbours from showing.
static inline PixelBox atlas_cell(const Bitmap *bitmap) {
    return pixel_box_grown(bitmap->inked, 1);
}

// From a page's pixels to texture coordinates.
static inline SDL_FPoint atlas_point(float x, float y) {
    return (SDL_FPoint){x / ATLAS_SIDE, y / ATLAS_SIDE};
}

void atlas_empty(Atlas *atlas);
void atlas_begin_frame(Atlas *atlas, const BitmapCache *cache);
// The bitmap is at most LARGEST_IN_ATLAS each way. NULL if there is no room.
const AtlasPlace *atlas_place(Atlas *atlas, BitmapCache *cache, BitmapId id, bool smooth);
// A page for plain colour, of that kind if there is room for one.
int atlas_any_page(Atlas *atlas, bool smooth);
void atlas_free(Atlas *atlas);
