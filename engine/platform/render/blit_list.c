#include "platform/render/blit_list.h"

enum { PAGE_SIDE = 256, EFFORT_OF_A_BLIT = 400, EFFORT_OF_A_PATCH_ROW = 4 * PATCH_SIDE };

void sheet_begin(Sheet *sheet, int width, int height) {
    stamps_end_frame(&sheet->stamps);
    sheet->blits.count = sheet->page.count = 0;
    sheet->effort = 0;
    sheet->width = width;
    sheet->height = height;
    sheet->clip = (PixelBox){0, 0, width, height};
    sheet_fill(sheet, sheet->clip, 255, &(Ink){.top_color = 0xFF000000U, 0xFF000000U});
}

Pixel sheet_pixel(const Sheet *sheet, Color color) {
    if (sheet->view.opacity < 1)
        color = color_faded(color, sheet->view.opacity);
    return pixel_of(color);
}

Ink sheet_ink(const Sheet *sheet, Color color) {
    Pixel pixel = sheet_pixel(sheet, color);
    return (Ink){.top_color = pixel, .bottom_color = pixel};
}

static Pixel ink_in_row(const Ink *ink, int y) {
    float share = ((float)(y - ink->top) + 0.5F) / (float)int_max(ink->bottom - ink->top, 1);
    share = share < 0 ? 0 : share > 1 ? 1 : share;
    Pixel mixed = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        float from = (float)(ink->top_color >> shift & 0xFFU);
        float to = (float)(ink->bottom_color >> shift & 0xFFU);
        mixed |= (Pixel)nearest_pixel(from + (to - from) * share) << shift;
    }
    return mixed;
}

static void add(Sheet *sheet, Blit blit) {
    if (!blit.color || pixel_box_empty(blit.box))
        return;
    sheet->effort += EFFORT_OF_A_BLIT + pixel_box_width(blit.box) * pixel_box_height(blit.box);
    if (sheet->blits.count == sheet->blits.capacity)
        ARRAY_RESERVE(&sheet->blits, sheet->blits.count + 4096);
    sheet->blits.items[sheet->blits.count++] = blit;
}

// A gradient becomes a blit for each of its colours.
static void add_inked(Sheet *sheet, Blit blit, uint32_t coverage, const Ink *ink) {
    bool plain = ink->top_color == ink->bottom_color;
    for (int bottom = blit.box.bottom; blit.box.top < bottom; blit.box.top = blit.box.bottom) {
        Pixel color = plain ? ink->top_color : ink_in_row(ink, blit.box.top);
        blit.box.bottom = plain ? bottom : blit.box.top + 1;
        while (blit.box.bottom < bottom && ink_in_row(ink, blit.box.bottom) == color)
            blit.box.bottom++;
        blit.color = pixel_scaled(color, coverage);
        add(sheet, blit);
        blit.source_y += pixel_box_height(blit.box);
    }
}

void sheet_fill(Sheet *sheet, PixelBox box, uint32_t coverage, const Ink *ink) {
    add_inked(sheet, (Blit){.box = pixel_box_common(box, sheet->clip)}, coverage, ink);
}

static Blit stamp_blit(const Sheet *sheet, StampId id, int x, int y, PixelBox clip) {
    PixelBox inked = stamps_get(&sheet->stamps, id)->inked;
    PixelBox box = pixel_box_common(pixel_box_moved(inked, x, y), clip);
    return (Blit){box, id, .source_x = box.left - x, .source_y = box.top - y};
}

void sheet_stamp(Sheet *sheet, StampId id, int x, int y, Pixel color) {
    Blit blit = stamp_blit(sheet, id, x, y, sheet->clip);
    blit.color = color;
    add(sheet, blit);
}

void sheet_stamp_part(Sheet *sheet, StampId id, int x, int y, PixelBox part, const Ink *ink) {
    add_inked(sheet, stamp_blit(sheet, id, x, y, pixel_box_common(part, sheet->clip)), 255, ink);
}

static void turn_page(Sheet *sheet) {
    Hash key = hash_integer('P', sheet->page.count++);
    StampId id = stamps_find(&sheet->stamps, key);
    if (!id)
        id = stamps_add(&sheet->stamps, key,
                        pixman_image_create_bits(PIXMAN_a8, PAGE_SIDE, PAGE_SIDE, NULL, 0));
    Stamp *page = stamps_get(&sheet->stamps, id);
    page->inked = (PixelBox){0, 0, PAGE_SIDE, PAGE_SIDE};
    page->in_atlas.outdated = true;
    sheet->page.stamp = id;
    sheet->page.next = (PixelPoint){0, 0};
}

static PixelPoint place_patch(Sheet *sheet, int height) {
    PixelPoint *next = &sheet->page.next;
    if (next->y + height > PAGE_SIDE)
        *next = (PixelPoint){next->x + PATCH_SIDE, 0};
    if (sheet->page.count == 0 || next->x == PAGE_SIDE)
        turn_page(sheet);
    next->y += height;
    return (PixelPoint){next->x, next->y - height};
}

void sheet_patch(Sheet *sheet, const Patch *patch, const Ink *ink) {
    int height = pixel_box_height(patch->box);
    PixelPoint at = place_patch(sheet, height);
    pixman_image_t *page = stamps_get(&sheet->stamps, sheet->page.stamp)->image;
    if (!page)
        return;
    uint8_t *corner = (uint8_t *)bitmap_row(page, at.y) + at.x;
    sheet->effort += EFFORT_OF_A_PATCH_ROW * height;
    Hash hash = HASH_START;
    for (int y = 0; y < height; y++) {
        uint64_t words[PATCH_SIDE / sizeof(uint64_t)];
        memcpy(words, patch->coverage[y], PATCH_SIDE);
        memcpy(corner + y * PAGE_SIDE, words, PATCH_SIDE);
        hash =
            hash * 3 + hash_integer(words[0], words[1] * 7) + hash_integer(~words[2], words[3] * 5);
    }
    Blit blit = {patch->box, sheet->page.stamp, at.x, at.y,
                 .patch_hash = (uint32_t)hash_integer(hash, 0)};
    add_inked(sheet, blit, 255, ink);
}

PixelBox sheet_opaque_part(const Sheet *sheet, const Blit *blit) {
    PixelBox box = blit->box;
    if (!pixel_opaque(blit->color))
        return (PixelBox){0};
    if (blit->stamp) {
        const Stamp *stamp = stamps_get(&sheet->stamps, blit->stamp);
        int stamp_top = box.top - blit->source_y;
        box.top = int_max(box.top, stamp_top + stamp->opaque_top);
        box.bottom = int_min(box.bottom, stamp_top + stamp->opaque_bottom);
    }
    return box;
}
