// Turns a DrawList into a BlitList, and keeps what that takes from one frame to the next.
#pragma once

#include "platform/image/images.h"
#include "platform/render/paths.h"
#include "platform/text/text_layout.h"

// Zeroed, it is ready, and has no images until images_reset gives it some assets.
typedef struct {
    BlitList blits;
    Images images;
    TextLayout text_layout;
    Paths paths;
    bool overworked; // the last frame was too much to draw
    Fault fault;     // raised when that begins
} Painter;

Metrics painter_metrics(Painter *painter);
// Paints on black. The `part` of the list's pixels is scaled to fit the blit list, which lasts
// until the next call.
BlitList *painter_paint(Painter *painter, const DrawList *list, Rect part, int width, int height);
// The same for the GPU, into a mesh of the list's own size.
void painter_paint_mesh(Painter *painter, const DrawList *list, Mesh *mesh, PixelPoint size);
// An image that could not be read, or a frame that was too much. False if there was neither.
bool painter_collect_fault(Painter *painter, Error *error);
void painter_free(Painter *painter);
