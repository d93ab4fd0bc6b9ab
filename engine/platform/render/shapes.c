#include "platform/render/shapes.h"

#include "base/maths.h"

#include <math.h>

// Corners up to this diameter are the quarters of one bitmap; larger ones make the shape a path.
enum { WIDEST_DISC = 160 };

// A shape in the screen's pixels.
typedef struct {
    PixelBox box;
    int diameter;  // of the corners
    int thickness; // 0 if it is filled
    Ink ink;
} Figure;

static pixman_image_t *make_disc(int diameter, int thickness) {
    pixman_image_t *disc = pixman_image_create_bits(PIXMAN_a8, diameter, diameter, NULL, 0);
    double radius = diameter / 2.0;
    for (int y = 0; disc && y < diameter; y++) {
        uint8_t *row = bitmap_row(disc, y);
        for (int x = 0; x < diameter; x++) {
            double depth = radius + 0.5 - hypot(x + 0.5 - radius, y + 0.5 - radius);
            double hole = thickness ? clamp(depth - thickness, 0, 1) : 0;
            row[x] = (uint8_t)lround((clamp(depth, 0, 1) - hole) * 255);
        }
    }
    return disc;
}

static BitmapId disc_for(BitmapCache *cache, const Figure *figure) {
    Hash key = hash_integer('O', (uint64_t)figure->diameter << 32U | (uint64_t)figure->thickness);
    BitmapId id = bitmap_cache_find(cache, key);
    return id ? id : bitmap_cache_add(cache, key, make_disc(figure->diameter, figure->thickness));
}

// `inner` is the box between the corners.
static void paint_corners(BlitList *blits, const Figure *figure, PixelBox inner) {
    BitmapId disc = disc_for(&blits->cache, figure);
    PixelBox box = figure->box;
    if (inner.left == inner.right && inner.top == inner.bottom) {
        blit_bitmap_part(blits, disc, box.left, box.top, box, &figure->ink);
        return;
    }
    for (int corner = 0; corner < 4; corner++) {
        bool right = corner % 2, low = corner / 2;
        PixelBox part = {right ? inner.right : box.left, low ? inner.bottom : box.top,
                         right ? box.right : inner.left, low ? box.bottom : inner.top};
        blit_bitmap_part(blits, disc, right ? box.right - figure->diameter : box.left,
                         low ? box.bottom - figure->diameter : box.top, part, &figure->ink);
    }
}

static void paint_figure(BlitList *blits, const Figure *figure) {
    const Ink *ink = &figure->ink;
    PixelBox box = figure->box;
    int near = figure->diameter / 2, far = figure->diameter - near;
    PixelBox inner = {box.left + near, box.top + near, box.right - far, box.bottom - far};
    if (figure->diameter)
        paint_corners(blits, figure, inner);
    int depth = figure->thickness ? figure->thickness : FARTHEST_PIXEL;
    int top = int_min(box.top + depth, inner.top),
        bottom = int_max(box.bottom - depth, inner.bottom);
    blit_fill(blits, (PixelBox){inner.left, box.top, inner.right, top}, 255, ink);
    blit_fill(blits, (PixelBox){inner.left, bottom, inner.right, box.bottom}, 255, ink);
    if (!figure->thickness) {
        blit_fill(blits, (PixelBox){box.left, inner.top, box.right, inner.bottom}, 255, ink);
        return;
    }
    top = int_max(box.top + depth, inner.top);
    bottom = int_min(box.bottom - depth, inner.bottom);
    blit_fill(blits, (PixelBox){box.left, inner.top, box.right, top}, 255, ink);
    blit_fill(blits, (PixelBox){box.left, bottom, box.right, inner.bottom}, 255, ink);
    blit_fill(blits, (PixelBox){box.left, top, box.left + depth, bottom}, 255, ink);
    blit_fill(blits, (PixelBox){box.right - depth, top, box.right, bottom}, 255, ink);
}

static void paint_as_path(Paths *paths, BlitList *blits, const Figure *figure) {
    PixelBox box = figure->box;
    float corner = (float)figure->diameter / 2;
    double radius = greater(corner - figure->thickness / 2.0, 0);
    int steps = (int)lesser(4 + 2 * sqrtf(corner), 256);
    paths->points.count = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        float x =
            quarter == 0 || quarter == 3 ? (float)box.right - corner : (float)box.left + corner;
        float y = quarter < 2 ? (float)box.bottom - corner : (float)box.top + corner;
        for (int step = 0; step <= steps; step++) {
            double angle = (quarter + (double)step / steps) * PI / 2;
            *ARRAY_PUSH(&paths->points) =
                (Point){x + (float)(radius * cos(angle)), y + (float)(radius * sin(angle))};
        }
    }
    Point first = paths->points.items[0];
    *ARRAY_PUSH(&paths->points) = first;
    if (figure->thickness)
        paths_stroke(paths, blits, (float)figure->thickness, &figure->ink);
    else
        paths_fill(paths, blits, &figure->ink);
}

void shapes_paint(Paths *paths, BlitList *blits, const RectShape *shape) {
    Rect area = blit_list_rect(blits, shape->area);
    Figure figure = {.box = pixel_box_of_shape(area, shape->radius > 0)};
    if (!(area.width > 0 && area.height > 0) ||
        pixel_box_empty(pixel_box_common(figure.box, blits->clip)))
        return;
    int side = int_min(pixel_box_width(figure.box), pixel_box_height(figure.box));
    if (shape->radius > 0)
        figure.diameter = int_min(nearest_pixel(2 * shape->radius * blits->view.scale), side);
    if (shape->thickness > 0)
        figure.thickness = int_max(nearest_pixel(shape->thickness * blits->view.scale), 1);
    if (2 * figure.thickness >= side)
        figure.thickness = 0;
    figure.ink =
        (Ink){blit_list_pixel(blits, shape->color), blit_list_pixel(blits, shape->bottom_color),
              figure.box.top, figure.box.bottom};
    if (figure.diameter > WIDEST_DISC)
        paint_as_path(paths, blits, &figure);
    else
        paint_figure(blits, &figure);
}
