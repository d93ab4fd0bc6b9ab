// A frame boiled down to two things: boxes filled with a colour, and stamps copied pixel for pixel.
// That is all that a renderer has to do, so the GPU and the CPU show the same picture.
#pragma once

#include "platform/render/bitmap_cache.h"

typedef struct {
    PixelBox box;           // on the screen, and already clipped
    StampId stamp;          // or 0 to fill the box
    int source_x, source_y; // the stamp's pixel at the top left of the box
    Pixel color;            // of a fill or a mask; of any other stamp, only the alpha counts
    uint32_t
        patch_hash; // of a patch's coverage, for the same stamp holds another in the next frame
} Blit;

enum { PATCH_SIDE = 32 };

// A little piece of a mask that is wanted for one frame only.
typedef struct {
    PixelBox box;                             // on the screen
    uint8_t coverage[PATCH_SIDE][PATCH_SIDE]; // from the top left of the box
} Patch;

// Zeroed, it is empty.
typedef struct {
    ARRAY(Blit) blits; // from back to front
    Stamps stamps;
    int width, height;
    int64_t effort; // of the frame so far, counted in pixels copied
    View view;      // for what is added next
    PixelBox clip;  // likewise
    struct {
        StampId stamp;
        uint32_t count;  // used in this frame
        PixelPoint next; // where the next patch goes
    } page;              // patches share stamps, which each frame writes over
} Sheet;

// A colour, or a gradient between two rows of the screen.
typedef struct {
    Pixel top_color, bottom_color;
    int top, bottom;
} Ink;

static inline Point sheet_point(const Sheet *sheet, Point point) {
    const View *view = &sheet->view;
    return (Point){view->origin.x + point.x * view->scale, view->origin.y + point.y * view->scale};
}

static inline Rect sheet_rect(const Sheet *sheet, Rect rect) {
    Point corner = sheet_point(sheet, (Point){rect.x, rect.y});
    float scale = sheet->view.scale;
    return (Rect){corner.x, corner.y, rect.width * scale, rect.height * scale};
}

// Under a second's work, and half a gigabyte at most.
#define MAX_EFFORT ((int64_t)1000000000)

static inline int64_t sheet_effort(const Sheet *sheet) {
    return sheet->effort + 2 * (int64_t)sheet->stamps.bytes_added;
}

// Once it is true, nothing more should be added.
static inline bool sheet_full(const Sheet *sheet) {
    return sheet_effort(sheet) > MAX_EFFORT;
}

// Empties it, and makes it black.
void sheet_begin(Sheet *sheet, int width, int height);

// As the view's opacity leaves it.
Pixel sheet_pixel(const Sheet *sheet, Color color);
Ink sheet_ink(const Sheet *sheet, Color color);

// `coverage` is from 0 to 255.
void sheet_fill(Sheet *sheet, PixelBox box, uint32_t coverage, const Ink *ink);
// Puts the stamp's top left corner at (x, y).
void sheet_stamp(Sheet *sheet, StampId id, int x, int y, Pixel color);
// The same, but only what falls in `part`.
void sheet_stamp_part(Sheet *sheet, StampId id, int x, int y, PixelBox part, const Ink *ink);
void sheet_patch(Sheet *sheet, const Patch *patch, const Ink *ink);

// The part of the blit that hides what is behind it, which may be empty.
PixelBox sheet_opaque_part(const Sheet *sheet, const Blit *blit);
