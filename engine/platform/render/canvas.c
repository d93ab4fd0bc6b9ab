#include "platform/render/canvas.h"

static void aim_at(Canvas *canvas, SDL_Surface *surface) {
    if (!canvas->color) {
        canvas->color = pixman_image_create_bits(PIXMAN_a8r8g8b8, 1, 1, NULL, 0);
        pixman_image_set_repeat(canvas->color, PIXMAN_REPEAT_NORMAL);
    }
    pixman_image_t *old = canvas->target;
    if (old && pixman_image_get_data(old) == surface->pixels &&
        pixman_image_get_width(old) == surface->w && pixman_image_get_height(old) == surface->h)
        return;
    if (old)
        pixman_image_unref(old);
    canvas->target = pixman_image_create_bits(PIXMAN_x8r8g8b8, surface->w, surface->h,
                                              surface->pixels, surface->pitch);
    canvas->pixels = (PixelRows){surface->pixels, surface->pitch / (int)sizeof(Pixel)};
    damage_all(&canvas->damage);
}

static pixman_image_t *solid(const Canvas *canvas, Pixel color) {
    *pixman_image_get_data(canvas->color) = color;
    return canvas->color;
}

static PixelRows rows_from(pixman_image_t *image, int x, int y) {
    ptrdiff_t stride = pixman_image_get_stride(image) / (int)sizeof(Pixel);
    return (PixelRows){pixman_image_get_data(image) + y * stride + x, stride};
}

// Draws the part of the blit that is in `box`.
static void draw_blit(const Canvas *canvas, const BlitList *blits, const Blit *blit, PixelBox box) {
    const Bitmap *bitmap = blit->bitmap ? bitmap_cache_get(&blits->cache, blit->bitmap) : NULL;
    int x = blit->source_x + box.left - blit->box.left,
        y = blit->source_y + box.top - blit->box.top;
    int width = pixel_box_width(box), height = pixel_box_height(box);
    if (pixel_box_empty(box))
        return;
    if (pixel_opaque(blit->color) && !blit->additive && !(bitmap && bitmap->is_mask)) {
        PixelRows to = {canvas->pixels.first + box.top * canvas->pixels.stride + box.left,
                        canvas->pixels.stride};
        if (bitmap)
            blend_over(to, (PixelPoint){width, height}, rows_from(bitmap->image, x, y));
        else
            blend_fill(to, (PixelPoint){width, height}, blit->color);
        return;
    }
    pixman_image_t *source = NULL, *mask = NULL;
    if (!bitmap || bitmap->is_mask) {
        source = solid(canvas, blit->color);
        mask = bitmap ? bitmap->image : NULL;
    } else {
        source = bitmap->image;
        mask = pixel_opaque(blit->color) ? NULL : solid(canvas, blit->color);
    }
    pixman_image_composite32(blit->additive ? PIXMAN_OP_ADD : PIXMAN_OP_OVER, source, mask,
                             canvas->target, x, y, x, y, box.left, box.top, width, height);
}

static void draw_row(const Canvas *canvas, const BlitList *blits, int row) {
    const Damage *damage = &canvas->damage;
    for (uint32_t next = damage->rearmost.items[row]; next;) {
        const TileSpan *span = &damage->spans.items[next - 1];
        const Blit *first = &blits->all.items[span->blit];
        PixelBox run;
        for (int column = span->first_column;
             damage_next_change(damage, row, &column, span->end_column, &run);) {
            run.bottom = run.top + TILE_SIDE - __builtin_clz(span->rows);
            run.top += __builtin_ctz(span->rows);
            for (const Blit *blit = first; blit < first + span->blit_count; blit++)
                draw_blit(canvas, blits, blit, pixel_box_common(blit->box, run));
        }
        next = span->next;
    }
}

// Joins the run to the one before it, if that is straight above.
static void note_change(Canvas *canvas, PixelBox run) {
    SDL_Rect rect = {run.left, run.top, pixel_box_width(run), pixel_box_height(run)};
    for (size_t i = canvas->changes.count; i-- > 0;) {
        SDL_Rect *above = &canvas->changes.items[i];
        if (above->x == rect.x && above->w == rect.w && above->y + above->h == rect.y) {
            above->h += rect.h;
            return;
        }
    }
    *ARRAY_PUSH(&canvas->changes) = rect;
}

void canvas_draw(Canvas *canvas, const BlitList *blits, SDL_Surface *surface) {
    aim_at(canvas, surface);
    canvas->changes.count = 0;
    if (!damage_find(&canvas->damage, blits))
        return;
    ARRAY_RESERVE(&canvas->changes, canvas->damage.all.count);
    for (int row = 0; row < canvas->damage.rows; row++) {
        draw_row(canvas, blits, row);
        PixelBox run;
        for (int column = 0;
             damage_next_change(&canvas->damage, row, &column, canvas->damage.columns, &run);)
            note_change(canvas, run);
    }
}

void canvas_free(Canvas *canvas) {
    if (canvas->target) {
        pixman_image_unref(canvas->target);
        pixman_image_unref(canvas->color);
    }
    damage_free(&canvas->damage);
    ARRAY_FREE(&canvas->changes);
}

SDL_Surface *canvas_surface(int width, int height) {
    return SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
}
