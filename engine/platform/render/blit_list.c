#include "platform/render/blit_list.h"

#include "base/lanes.h"

enum { PAGE_SIDE = 256, EFFORT_OF_A_PATCH_ROW = 4 * PATCH_SIDE };

void blit_list_begin(BlitList *blits, Mesh *mesh, int width, int height) {
    bitmap_cache_end_frame(&blits->cache);
    blits->all.count = blits->page.count = 0;
    blits->effort = 0;
    blits->additive = false;
    blits->grid = (PixelGrid){.zoom = 1};
    blits->width = width;
    blits->height = height;
    blits->clip = (PixelBox){0, 0, width, height};
    blits->mesh = mesh;
    if (mesh)
        mesh_begin(mesh, &blits->cache, blits->clip);
    blit_fill(blits, blits->clip, 255, &(Ink){.top_color = 0xFF000000U, 0xFF000000U});
}

Pixel blit_list_pixel(const BlitList *blits, Color color) {
    if (blits->view.opacity < 1)
        color = color_faded(color, blits->view.opacity);
    return pixel_of(color);
}

Ink blit_list_ink(const BlitList *blits, Color color) {
    Pixel pixel = blit_list_pixel(blits, color);
    return (Ink){.top_color = pixel, .bottom_color = pixel};
}

static Floats4 channels_of(Pixel pixel) {
    return (Floats4){(float)(pixel & 0xFFU), (float)(pixel >> 8U & 0xFFU),
                     (float)(pixel >> 16U & 0xFFU), (float)(pixel >> 24U)};
}

Pixel ink_at(const Ink *ink, float y) {
    float share = (y - (float)ink->top) / (float)int_max(ink->bottom - ink->top, 1);
    share = share < 0 ? 0 : share > 1 ? 1 : share;
    Floats4 from = channels_of(ink->top_color), to = channels_of(ink->bottom_color);
    Ints4 mixed = __builtin_convertvector(from + (to - from) * share + 0.5F, Ints4);
    return (Pixel)mixed[0] | (Pixel)mixed[1] << 8U | (Pixel)mixed[2] << 16U |
           (Pixel)mixed[3] << 24U;
}

static Pixel ink_in_row(const Ink *ink, int y) {
    return ink_at(ink, (float)y + 0.5F);
}

// False if there is no room for its bitmap.
static bool put_on_screen(BlitList *blits, Blit *blit) {
    int zoom = blits->grid.zoom;
    blit->box = pixel_grid_to_screen(blits->grid, blit->box);
    blit->source_x *= zoom;
    blit->source_y *= zoom;
    if (blit->bitmap)
        blit->bitmap = bitmap_cache_magnified(&blits->cache, blit->bitmap, zoom);
    return !blit->bitmap || bitmap_cache_get(&blits->cache, blit->bitmap)->image;
}

static void add(BlitList *blits, Blit blit) {
    if (!blit.color || pixel_box_empty(blit.box))
        return;
    blit.additive = blits->additive;
    if (blits->grid.zoom > 1 && !put_on_screen(blits, &blit))
        return;
    blits->effort += EFFORT_OF_A_BLIT + pixel_box_width(blit.box) * pixel_box_height(blit.box);
    if (blits->all.count == blits->all.capacity)
        ARRAY_RESERVE(&blits->all, blits->all.count + 4096);
    blits->all.items[blits->all.count++] = blit;
}

// The colour runs from the blit's own at the top to `bottom_color`.
static void add_to_mesh(BlitList *blits, const Blit *blit, Pixel bottom_color) {
    PixelBox box = blit->box;
    if (!(blit->color | bottom_color) || pixel_box_empty(box))
        return;
    int zoom = blits->grid.zoom;
    blits->effort += EFFORT_OF_A_BLIT + pixel_box_width(box) * pixel_box_height(box) * zoom * zoom;
    Pixel colors[] = {mesh_color(blit->color, blits->additive),
                      mesh_color(bottom_color, blits->additive)};
    if (!blit->bitmap)
        mesh_fill(blits->mesh, box, colors);
    else if (!mesh_copy(blits->mesh, box, blit->bitmap,
                        (PixelPoint){blit->source_x, blit->source_y}, colors))
        blits->effort += MAX_EFFORT;
}

// In software, a gradient becomes a blit for each of its colours.
static void add_inked(BlitList *blits, Blit blit, uint32_t coverage, const Ink *ink) {
    bool plain = ink->top_color == ink->bottom_color;
    if (blits->mesh) {
        blit.color =
            pixel_scaled(plain ? ink->top_color : ink_at(ink, (float)blit.box.top), coverage);
        add_to_mesh(blits, &blit,
                    plain ? blit.color
                          : pixel_scaled(ink_at(ink, (float)blit.box.bottom), coverage));
        return;
    }
    for (int bottom = blit.box.bottom; blit.box.top < bottom; blit.box.top = blit.box.bottom) {
        Pixel color = plain ? ink->top_color : ink_in_row(ink, blit.box.top);
        blit.box.bottom = plain ? bottom : blit.box.top + 1;
        while (blit.box.bottom < bottom && ink_in_row(ink, blit.box.bottom) == color)
            blit.box.bottom++;
        blit.color = pixel_scaled(color, coverage);
        add(blits, blit);
        blit.source_y += pixel_box_height(blit.box);
    }
}

void blit_fill(BlitList *blits, PixelBox box, uint32_t coverage, const Ink *ink) {
    add_inked(blits, (Blit){.box = pixel_box_common(box, blits->clip)}, coverage, ink);
}

static Blit bitmap_blit(const BlitList *blits, BitmapId id, int x, int y, PixelBox clip) {
    PixelBox inked = bitmap_cache_get(&blits->cache, id)->inked;
    PixelBox box = pixel_box_common(pixel_box_moved(inked, x, y), clip);
    return (Blit){box, id, .source_x = box.left - x, .source_y = box.top - y};
}

void blit_bitmap(BlitList *blits, BitmapId id, int x, int y, Pixel color) {
    Blit blit = bitmap_blit(blits, id, x, y, blits->clip);
    blit.color = color;
    if (blits->mesh)
        add_to_mesh(blits, &blit, color);
    else
        add(blits, blit);
}

void blit_bitmap_part(BlitList *blits, BitmapId id, int x, int y, PixelBox part, const Ink *ink) {
    add_inked(blits, bitmap_blit(blits, id, x, y, pixel_box_common(part, blits->clip)), 255, ink);
}

static void turn_page(BlitList *blits) {
    Hash key = hash_integer('P', blits->page.count++);
    BitmapId id = bitmap_cache_find(&blits->cache, key);
    if (!id)
        id = bitmap_cache_add(&blits->cache, key,
                              pixman_image_create_bits(PIXMAN_a8, PAGE_SIDE, PAGE_SIDE, NULL, 0));
    Bitmap *page = bitmap_cache_get(&blits->cache, id);
    page->inked = (PixelBox){0, 0, PAGE_SIDE, PAGE_SIDE};
    blits->page.bitmap = id;
    blits->page.next = (PixelPoint){0, 0};
}

static PixelPoint place_patch(BlitList *blits, int height) {
    PixelPoint *next = &blits->page.next;
    if (next->y + height > PAGE_SIDE)
        *next = (PixelPoint){next->x + PATCH_SIDE, 0};
    if (blits->page.count == 0 || next->x == PAGE_SIDE)
        turn_page(blits);
    next->y += height;
    return (PixelPoint){next->x, next->y - height};
}

// A page changes in every frame, so it is not worth magnifying or uploading.
static void fill_runs(BlitList *blits, const Patch *patch, const Ink *ink) {
    int width = pixel_box_width(patch->box);
    for (int y = 0; y < pixel_box_height(patch->box); y++) {
        const uint8_t *row = patch->coverage[y];
        for (int from = 0, to = 0; from < width; from = to) {
            while (to < width && row[to] == row[from])
                to++;
            if (row[from])
                blit_fill(blits,
                          pixel_box(patch->box.left + from, patch->box.top + y, to - from, 1),
                          row[from], ink);
        }
    }
}

void blit_patch(BlitList *blits, const Patch *patch, const Ink *ink) {
    if (blits->grid.zoom > 1 || blits->mesh) {
        fill_runs(blits, patch, ink);
        return;
    }
    int height = pixel_box_height(patch->box);
    PixelPoint at = place_patch(blits, height);
    pixman_image_t *page = bitmap_cache_get(&blits->cache, blits->page.bitmap)->image;
    if (!page)
        return;
    uint8_t *corner = (uint8_t *)bitmap_row(page, at.y) + at.x;
    blits->effort += EFFORT_OF_A_PATCH_ROW * height;
    Hash hash = HASH_START;
    for (int y = 0; y < height; y++) {
        uint64_t words[PATCH_SIDE / sizeof(uint64_t)];
        memcpy(words, patch->coverage[y], PATCH_SIDE);
        memcpy(corner + y * PAGE_SIDE, words, PATCH_SIDE);
        hash =
            hash * 3 + hash_integer(words[0], words[1] * 7) + hash_integer(~words[2], words[3] * 5);
    }
    Blit blit = {patch->box, blits->page.bitmap, at.x, at.y,
                 .patch_hash = (uint32_t)hash_integer(hash, 0)};
    add_inked(blits, blit, 255, ink);
}

PixelBox blit_list_opaque_part(const BlitList *blits, const Blit *blit) {
    PixelBox box = blit->box;
    if (!pixel_opaque(blit->color) || blit->additive)
        return (PixelBox){0};
    if (blit->bitmap) {
        const Bitmap *bitmap = bitmap_cache_get(&blits->cache, blit->bitmap);
        int bitmap_top = box.top - blit->source_y;
        box.top = int_max(box.top, bitmap_top + bitmap->opaque_top);
        box.bottom = int_min(box.bottom, bitmap_top + bitmap->opaque_bottom);
    }
    return box;
}
