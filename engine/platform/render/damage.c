#include "platform/render/damage.h"

// A narrower bitmap has too little that could be left out.
enum { NARROWEST_WITH_STRIPS = 2 * TILE_SIDE };

// One blit, or the bands of a gradient in one row of tiles.
typedef struct {
    uint32_t first, count;
    PixelBox box, opaque;
    Hash hash;
    const BitmapStrip *strips; // of a wide bitmap, or NULL
    PixelPoint origin;         // where that bitmap's top left corner is
    bool can_hide;
} Cover;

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

// A bit for each row of pixels from `top` to `bottom` in that row of tiles.
static uint32_t rows_between(int top, int bottom, int row) {
    top = int_max(top - row * TILE_SIDE, 0);
    bottom = int_min(bottom - row * TILE_SIDE, TILE_SIDE);
    return top < bottom ? UINT32_MAX >> (unsigned)(TILE_SIDE - bottom + top) << (unsigned)top : 0;
}

static uint32_t rows_of(PixelBox box, int row) {
    return rows_between(box.top, box.bottom, row);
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

static bool is_opaque_fill(const Blit *blit) {
    return !blit->bitmap && !blit->additive && pixel_opaque(blit->color);
}

static bool is_band_above(const Blit *blit, PixelBox box) {
    return is_opaque_fill(blit) && blit->box.bottom == box.top && blit->box.left == box.left &&
           blit->box.right == box.right &&
           blit->box.top / TILE_SIDE == (box.bottom - 1) / TILE_SIDE;
}

// Of the blit `last`, and of any bands just before it.
static Cover cover_of(const BlitList *blits, uint32_t last) {
    const Blit *blit = &blits->all.items[last];
    Cover cover = {last, 1, blit->box, .hash = blit_hash(blits, blit)};
    if (is_opaque_fill(blit)) {
        for (; cover.first > 0 && is_band_above(blit - 1, cover.box);
             cover.first--, cover.count++) {
            cover.box.top = (--blit)->box.top;
            cover.hash = hash_integer(cover.hash, packed(0, 0, blit->box.top, 0) | blit->color);
        }
        cover.opaque = cover.box;
    } else if (pixel_box_width(blit->box) >= TILE_SIDE) {
        cover.opaque = blit_list_opaque_part(blits, blit);
    }
    if (!blit->bitmap || pixel_box_width(blit->box) < NARROWEST_WITH_STRIPS)
        return cover;
    Bitmap *bitmap = bitmap_cache_get(&blits->cache, blit->bitmap);
    if (!bitmap->is_mask && bitmap->added < blits->cache.frame) { // or it may never be seen again
        cover.strips = bitmap_strips(bitmap);
        cover.origin =
            (PixelPoint){blit->box.left - blit->source_x, blit->box.top - blit->source_y};
        cover.can_hide = pixel_opaque(blit->color) && !blit->additive;
    }
    return cover;
}

static void add_span(Damage *damage, int row, TileSpan span) {
    if (damage->spans.count == damage->spans.capacity)
        ARRAY_RESERVE(&damage->spans, damage->spans.count + 8192);
    span.next = damage->rearmost.items[row];
    damage->spans.items[damage->spans.count++] = span;
    damage->rearmost.items[row] = (uint32_t)damage->spans.count;
}

// The cover's strips in one column of tiles, as one, in the screen's rows.
static BitmapStrip strip_in(const Cover *cover, int column) {
    int left = int_max(column * TILE_SIDE, cover->box.left) - cover->origin.x;
    int right = int_min((column + 1) * TILE_SIDE, cover->box.right) - cover->origin.x;
    BitmapStrip all = cover->strips[left / BITMAP_STRIP_WIDTH];
    for (int i = left / BITMAP_STRIP_WIDTH + 1; i * BITMAP_STRIP_WIDTH < right; i++) {
        const BitmapStrip *strip = &cover->strips[i];
        all = (BitmapStrip){int_min(all.ink_top, strip->ink_top),
                            int_max(all.ink_bottom, strip->ink_bottom),
                            int_max(all.opaque_top, strip->opaque_top),
                            int_min(all.opaque_bottom, strip->opaque_bottom)};
    }
    int y = cover->origin.y;
    return (BitmapStrip){all.ink_top + y, all.ink_bottom + y, all.opaque_top + y,
                         all.opaque_bottom + y};
}

static bool spans_column(const Damage *damage, PixelBox box, int column) {
    return box.left <= column * TILE_SIDE &&
           box.right >= int_min((column + 1) * TILE_SIDE, damage->width);
}

// Gives the rows of the tile in which the cover shows, and marks those that it hides.
static uint32_t cover_tile(Damage *damage, const Cover *cover, int row, int column, uint32_t rows,
                           uint32_t opaque_rows) {
    ScreenTile *tile = &damage->all.items[row * damage->columns + column];
    rows &= ~tile->hidden_rows;
    if (rows && cover->strips) {
        BitmapStrip strip = strip_in(cover, column);
        rows &= rows_between(strip.ink_top, strip.ink_bottom, row);
        if (cover->can_hide)
            opaque_rows |= rows & rows_between(strip.opaque_top, strip.opaque_bottom, row);
    }
    if (rows)
        tile->hash = tile->hash * 0x9E3779B97F4A7C15U + cover->hash;
    if (opaque_rows && spans_column(damage, cover->box, column))
        tile->hidden_rows |= opaque_rows;
    return rows;
}

static void cover_row(Damage *damage, const Cover *cover, int row) {
    uint32_t rows = rows_of(cover->box, row), opaque_rows = rows_of(cover->opaque, row);
    TileSpan span = {.blit = cover->first, .blit_count = (uint16_t)cover->count};
    for (int column = cover->box.left / TILE_SIDE; column * TILE_SIDE < cover->box.right;
         column++) {
        uint32_t showing = cover_tile(damage, cover, row, column, rows, opaque_rows);
        if (!showing && span.rows)
            add_span(damage, row, span);
        span.first_column = span.rows ? span.first_column : (uint16_t)column;
        span.end_column = (uint16_t)(column + 1);
        span.rows = showing ? span.rows | showing : 0;
    }
    if (span.rows)
        add_span(damage, row, span);
}

static bool changed(const ScreenTile *tile) {
    return tile->hash != tile->last_hash;
}

bool damage_find(Damage *damage, const BlitList *blits) {
    start_frame(damage, blits);
    for (uint32_t left = (uint32_t)blits->all.count; left > 0;) {
        Cover cover = cover_of(blits, left - 1);
        for (int row = cover.box.top / TILE_SIDE; row * TILE_SIDE < cover.box.bottom; row++)
            cover_row(damage, &cover, row);
        left = cover.first;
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
