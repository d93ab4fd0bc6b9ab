// A pixelated game is drawn at its own size, and each of its pixels then becomes a square.
#pragma once

#include "platform/render/pixels.h"

#include <math.h>

typedef struct {
    PixelPoint corner; // on the screen
    int zoom;          // the side of a square; 1 if positions are the screen's
} PixelGrid;

static inline bool pixel_grid_equal(PixelGrid a, PixelGrid b) {
    return a.zoom == b.zoom && a.corner.x == b.corner.x && a.corner.y == b.corner.y;
}

// Takes a view and its clip in the screen's pixels, and leaves them in those of the view's grid.
static inline PixelGrid pixel_grid_enter(View *view, PixelBox *clip) {
    int zoom = nearest_pixel(view->grid);
    if (zoom < 1 || fabsf(view->grid - (float)zoom) > 1e-3F)
        return (PixelGrid){.zoom = 1};
    PixelPoint corner = {0, 0};
    if (zoom > 1)
        corner = (PixelPoint){nearest_pixel(view->clip.x), nearest_pixel(view->clip.y)};
    PixelBox box = pixel_box_moved(*clip, -corner.x, -corner.y);
    *clip = (PixelBox){(box.left + zoom - 1) / zoom, (box.top + zoom - 1) / zoom, box.right / zoom,
                       box.bottom / zoom};
    // On a whole pixel, the camera moves everything that stands still as one.
    view->origin = (Point){roundf((view->origin.x - (float)corner.x) / (float)zoom),
                           roundf((view->origin.y - (float)corner.y) / (float)zoom)};
    view->scale /= (float)zoom;
    return (PixelGrid){corner, zoom};
}

static inline PixelBox pixel_grid_to_screen(PixelGrid grid, PixelBox box) {
    int zoom = grid.zoom;
    return pixel_box_moved(
        (PixelBox){box.left * zoom, box.top * zoom, box.right * zoom, box.bottom * zoom},
        grid.corner.x, grid.corner.y);
}
