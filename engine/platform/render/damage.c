#include "platform/render/damage.h"

static void start_frame(Tiles *tiles, const Sheet *sheet) {
    bool same_size = tiles->width == sheet->width && tiles->height == sheet->height;
    tiles->width = sheet->width;
    tiles->height = sheet->height;
    tiles->columns = (sheet->width + TILE_SIDE - 1) / TILE_SIDE;
    tiles->rows = (sheet->height + TILE_SIDE - 1) / TILE_SIDE;
    tiles->all.count = (size_t)tiles->columns * (size_t)tiles->rows;
    ARRAY_RESERVE(&tiles->all, tiles->all.count);
    for (size_t i = 0; i < tiles->all.count; i++) {
        ScreenTile *tile = &tiles->all.items[i];
        *tile = (ScreenTile){.hash = HASH_START, .last_hash = same_size ? tile->hash : 0};
    }
    ARRAY_RESERVE(&tiles->rearmost, (size_t)tiles->rows);
    memset(tiles->rearmost.items, 0, (size_t)tiles->rows * sizeof(uint32_t));
    tiles->slices.count = 0;
}

// A bit for each row of pixels that the box has in that row of tiles.
static uint32_t rows_of(PixelBox box, int row) {
    int top = int_max(box.top - row * TILE_SIDE, 0);
    int bottom = int_min(box.bottom - row * TILE_SIDE, TILE_SIDE);
    return top < bottom ? UINT32_MAX >> (unsigned)(TILE_SIDE - bottom + top) << (unsigned)top : 0;
}

static uint64_t packed(int a, int b, int c, int d) {
    return (uint64_t)a | (uint64_t)b << 16U | (uint64_t)c << 32U | (uint64_t)d << 48U;
}

static Hash blit_hash(const Sheet *sheet, const Blit *blit) {
    Hash look = blit->stamp ? stamps_get(&sheet->stamps, blit->stamp)->key + blit->patch_hash : 0;
    look = hash_integer(look, packed(0, 0, blit->source_x, blit->source_y) | blit->color);
    PixelBox box = blit->box;
    return hash_integer(look, packed(box.left, box.top, box.right, box.bottom));
}

static void add_slice(Tiles *tiles, int row, Slice slice) {
    if (tiles->slices.count == tiles->slices.capacity)
        ARRAY_RESERVE(&tiles->slices, tiles->slices.count + 8192);
    slice.next = tiles->rearmost.items[row];
    tiles->slices.items[tiles->slices.count++] = slice;
    tiles->rearmost.items[row] = (uint32_t)tiles->slices.count;
}

static void mark_showing(Tiles *tiles, PixelBox box, int row, uint32_t blit, Hash hash) {
    ScreenTile *line = &tiles->all.items[row * tiles->columns];
    uint32_t rows = rows_of(box, row);
    Slice slice = {.blit = blit, .first_column = UINT16_MAX};
    for (int column = box.left / TILE_SIDE; column * TILE_SIDE < box.right; column++) {
        if (!(rows & ~line[column].hidden_rows))
            continue;
        line[column].hash = line[column].hash * 0x9E3779B97F4A7C15U + hash;
        slice.first_column = (uint16_t)int_min(slice.first_column, column);
        slice.end_column = (uint16_t)(column + 1);
    }
    if (slice.end_column)
        add_slice(tiles, row, slice);
}

static void mark_hidden(Tiles *tiles, PixelBox box) {
    int first = (box.left + TILE_SIDE - 1) / TILE_SIDE;
    int end = box.right == tiles->width ? tiles->columns : box.right / TILE_SIDE;
    for (int row = box.top / TILE_SIDE; row * TILE_SIDE < box.bottom; row++) {
        uint32_t rows = rows_of(box, row);
        for (int column = first; column < end; column++)
            tiles->all.items[row * tiles->columns + column].hidden_rows |= rows;
    }
}

static bool changed(const ScreenTile *tile) {
    return tile->hash != tile->last_hash;
}

bool tiles_survey(Tiles *tiles, const Sheet *sheet) {
    start_frame(tiles, sheet);
    for (uint32_t i = (uint32_t)sheet->blits.count; i-- > 0;) {
        const Blit *blit = &sheet->blits.items[i];
        Hash hash = blit_hash(sheet, blit);
        for (int row = blit->box.top / TILE_SIDE; row * TILE_SIDE < blit->box.bottom; row++)
            mark_showing(tiles, blit->box, row, i, hash);
        if (pixel_box_width(blit->box) >= TILE_SIDE)
            mark_hidden(tiles, sheet_opaque_part(sheet, blit));
    }
    for (size_t i = 0; i < tiles->all.count; i++)
        if (changed(&tiles->all.items[i]))
            return true;
    return false;
}

void tiles_forget(Tiles *tiles) {
    tiles->width = 0;
}

bool tiles_next_change(const Tiles *tiles, int row, int *column, int end, PixelBox *run) {
    const ScreenTile *line = &tiles->all.items[row * tiles->columns];
    int first = *column;
    while (first < end && !changed(&line[first]))
        first++;
    for (*column = first; *column < end && changed(&line[*column]);)
        ++*column;
    *run =
        (PixelBox){first * TILE_SIDE, row * TILE_SIDE, int_min(*column * TILE_SIDE, tiles->width),
                   int_min((row + 1) * TILE_SIDE, tiles->height)};
    return first < end;
}

void tiles_free(Tiles *tiles) {
    ARRAY_FREE(&tiles->all);
    ARRAY_FREE(&tiles->slices);
    ARRAY_FREE(&tiles->rearmost);
}
