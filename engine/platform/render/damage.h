// Finds what need not be drawn. The screen is a grid of tiles, and each keeps a hash of the blits
// that show in it. A blit is dropped where it is hidden or clear, and a tile whose hash is the same
// as in the last frame is left alone.
#pragma once

#include "platform/render/blit_list.h"

enum { TILE_SIDE = 32 };

typedef struct {
    Hash hash, last_hash;
    uint32_t hidden_rows; // a bit for each
} ScreenTile;

// The part of a blit that shows in one row of tiles. The bands of a gradient there count as one.
typedef struct {
    uint32_t blit;
    uint32_t next; // the span in front of it, counted from 1; 0 if there is none
    uint32_t rows; // a bit for each row of pixels in which it may show
    uint16_t first_column, end_column;
    uint16_t blit_count;
} TileSpan;

// Zeroed, it is empty.
typedef struct {
    int width, height, columns, rows;
    ARRAY(ScreenTile) all;
    ARRAY(TileSpan) spans;    // from front to back
    ARRAY(uint32_t) rearmost; // the first span to draw in each row, counted from 1
} Damage;

// False if every tile is as it was.
bool damage_find(Damage *damage, const BlitList *blits);
// Makes the next survey find that everything has changed.
void damage_all(Damage *damage);
// The next run of changed tiles in a row, from `*column` up to `end`, in pixels. False if there is
// none.
bool damage_next_change(const Damage *damage, int row, int *column, int end, PixelBox *run);
void damage_free(Damage *damage);
