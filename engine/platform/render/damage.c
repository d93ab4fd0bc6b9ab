#include "platform/render/damage.h"

static void start_frame(Damage *damage, const BlitList *blits) {
    bool same_size = damage->width == blits->width && damage->height == blits->height;
    damage->width = blits->width;
    damage->height = blits->height;
    damage->columns = (blits->width + TILE_SIDE - 1) / TILE_SIDE;
    damage->rows = (blits->height + TILE_SIDE - 1) / TILE_SIDE;
    damage->all.count = (size_t)damage->columns * (size_t)damage->rows;
    ARRAY_RESERVE(&damage->all, damage->all.count);
    for (size_t i = 0; i < damage->all.count; i++) {
        ScreenTile *tile = &damage->all.items[i];
        *tile = (ScreenTile){.hash = HASH_START, .last_hash = same_size ? tile->hash : 0};
    }
    ARRAY_RESERVE(&damage->rearmost, (size_t)damage->rows);
    memset(damage->rearmost.items, 0, (size_t)damage->rows * sizeof(uint32_t));
    damage->spans.count = 0;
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

static Hash blit_hash(const BlitList *blits, const Blit *blit) {
    Hash look =
        blit->bitmap ? bitmap_cache_get(&blits->cache, blit->bitmap)->key + blit->patch_hash : 0;
    look = hash_integer(look + blit->additive,
                        packed(0, 0, blit->source_x, blit->source_y) | blit->color);
    PixelBox box = blit->box;
    return hash_integer(look, packed(box.left, box.top, box.right, box.bottom));
}

static void add_slice(Damage *damage, int row, TileSpan span) {
    if (damage->spans.count == damage->spans.capacity)
        ARRAY_RESERVE(&damage->spans, damage->spans.count + 8192);
    span.next = damage->rearmost.items[row];
    damage->spans.items[damage->spans.count++] = span;
    damage->rearmost.items[row] = (uint32_t)damage->spans.count;
}

static void mark_showing(Damage *damage, PixelBox box, int row, uint32_t blit, Hash hash) {
    ScreenTile *line = &damage->all.items[row * damage->columns];
    uint32_t rows = rows_of(box, row);
    TileSpan span = {.blit = blit, .first_column = UINT16_MAX};
    for (int column = box.left / TILE_SIDE; column * TILE_SIDE < box.right; column++) {
        if (!(rows & ~line[column].hidden_rows))
            continue;
        line[column].hash = line[column].hash * 0x9E3779B97F4A7C15U + hash;
        span.first_column = (uint16_t)int_min(span.first_column, column);
        span.end_column = (uint16_t)(column + 1);
    }
    if (span.end_column)
        add_slice(damage, row, span);
}

static void mark_hidden(Damage *damage, PixelBox box) {
    int first = (box.left + TILE_SIDE - 1) / TILE_SIDE;
    int end = box.right == damage->width ? damage->columns : box.right / TILE_SIDE;
    for (int row = box.top / TILE_SIDE; row * TILE_SIDE < box.bottom; row++) {
        uint32_t rows = rows_of(box, row);
        for (int column = first; column < end; column++)
            damage->all.items[row * damage->columns + column].hidden_rows |= rows;
    }
}

static bool changed(const ScreenTile *tile) {
    return tile->hash != tile->last_hash;
}

bool damage_find(Damage *damage, const BlitList *blits) {
    start_frame(damage, blits);
    for (uint32_t i = (uint32_t)blits->all.count; i-- > 0;) {
        const Blit *blit = &blits->all.items[i];
        Hash hash = blit_hash(blits, blit);
        for (int row = blit->box.top / TILE_SIDE; row * TILE_SIDE < blit->box.bottom; row++)
            mark_showing(damage, blit->box, row, i, hash);
        if (pixel_box_width(blit->box) >= TILE_SIDE)
            mark_hidden(damage, blit_list_opaque_part(blits, blit));
    }
    for (size_t i = 0; i < damage->all.count; i++)
        if (changed(&damage->all.items[i]))
            return true;
    return false;
}

void damage_all(Damage *damage) {
    damage->width = 0;
}

bool damage_next_change(const Damage *damage, int row, int *column, int end, PixelBox *run) {
    const ScreenTile *line = &damage->all.items[row * damage->columns];
    int first = *column;
    while (first < end && !changed(&line[first]))
        first++;
    for (*column = first; *column < end && changed(&line[*column]);)
        ++*column;
    *run =
        (PixelBox){first * TILE_SIDE, row * TILE_SIDE, int_min(*column * TILE_SIDE, damage->width),
                   int_min((row + 1) * TILE_SIDE, damage->height)};
    return first < end;
}

void damage_free(Damage *damage) {
    ARRAY_FREE(&damage->all);
    ARRAY_FREE(&damage->spans);
    ARRAY_FREE(&damage->rearmost);
}
