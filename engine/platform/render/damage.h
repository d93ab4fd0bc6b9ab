// Finds what need not be drawn. The screen is a grid of tiles, and each keeps a hash of the blits
// that show in it. A blit that is hidden is dropped, and a tile whose hash is the same as in the
// last frame is left alone.
#pragma once

#include "platform/render/blit_list.h"

enum { TILE_SIDE = 32 };

typedef struct {
    Hash hash, last_hash;
    uint32_t hidden_rows; // a bit for each
} ScreenTile;

// The part of a blit that shows in one row of tiles.
typedef struct {
    uint32_t blit;
    uint32_t next; // the slice in front of it, counted from 1; 0 if there is none
    uint16_t first_column, end_column;
} Slice;

// Zeroed, it is empty.
typedef struct {
    int width, height, columns, rows;
    ARRAY(ScreenTile) all;
    ARRAY(Slice) slices;      // from front to back
    ARRAY(uint32_t) rearmost; // the first slice to draw in each row, counted from 1
} Tiles;

// False if every tile is as it was.
bool tiles_survey(Tiles *tiles, const Sheet *sheet);
// Makes the next survey find that everything has changed.
void tiles_forget(Tiles *tiles);
// The next run of changed tiles in a row, from `*column` up to `end`, in pixels. False if there is
// none.
bool tiles_next_change(const Tiles *tiles, int row, int *column, int end, PixelBox *run);
void tiles_free(Tiles *tiles);
