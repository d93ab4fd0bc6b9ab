// A frame reduced to two things: boxes filled with a colour, and bitmaps copied pixel for pixel.
// That is all that the software renderer has to do. For the GPU they go into a mesh instead, beside
// the images and paths that it can scale and turn for itself.
#pragma once

#include "platform/render/gpu/mesh.h"

typedef struct {
    PixelBox box;           // on the screen, and already clipped
    BitmapId bitmap;        // or 0 to fill the box
    int source_x, source_y; // the bitmap's pixel at the top left of the box
    Pixel color;            // of a fill or a mask; of any other bitmap, only the alpha counts
    uint32_t
        patch_hash; // of a patch's coverage, for the same bitmap holds another in the next frame
    bool additive;
} Blit;

enum { PATCH_SIDE = 32 };

// A little piece of a mask that is wanted for one frame only.
typedef struct {
    PixelBox box;                             // on the screen
    uint8_t coverage[PATCH_SIDE][PATCH_SIDE]; // from the top left of the box
} Patch;

// Zeroed, it is empty.
typedef struct {
    ARRAY(Blit) all; // from back to front
    Mesh *mesh;      // takes the place of `all`, if the frame is for the GPU
    BitmapCache cache;
    int width, height;
    int64_t effort; // of the frame so far, counted in pixels copied
    View view;      // for what is added next
    PixelBox clip;  // likewise
    bool additive;  // likewise
    PixelGrid grid; // likewise: the view, the clip and all that is given are in its pixels
    struct {
        BitmapId bitmap;
        uint32_t count;  // used in this frame
        PixelPoint next; // where the next patch goes
    } page;              // patches share bitmaps, which each frame writes over
} BlitList;

// A colour, or a gradient between two rows of the screen.
typedef struct {
    Pixel top_color, bottom_color;
    int top, bottom;
} Ink;

static inline Point blit_list_point(const BlitList *blits, Point point) {
    const View *view = &blits->view;
    return (Point){view->origin.x + point.x * view->scale, view->origin.y + point.y * view->scale};
}

static inline Rect blit_list_rect(const BlitList *blits, Rect rect) {
    Point corner = blit_list_point(blits, (Point){rect.x, rect.y});
    float scale = blits->view.scale;
    return (Rect){corner.x, corner.y, rect.width * scale, rect.height * scale};
}

// Under a second's work, and half a gigabyte at most.
#define MAX_EFFORT ((int64_t)1000000000)
enum { EFFORT_OF_A_BLIT = 400 };

static inline int64_t blit_list_effort(const BlitList *blits) {
    return blits->effort + 2 * (int64_t)blits->cache.bytes_added;
}

// Once it is true, nothing more should be added.
static inline bool blit_list_full(const BlitList *blits) {
    return blit_list_effort(blits) > MAX_EFFORT;
}

// Empties it, and makes it black. `mesh` is NULL for the software renderer.
void blit_list_begin(BlitList *blits, Mesh *mesh, int width, int height);

// As the view's opacity leaves it.
Pixel blit_list_pixel(const BlitList *blits, Color color);
Ink blit_list_ink(const BlitList *blits, Color color);

Pixel ink_at(const Ink *ink, float y);

// `coverage` is from 0 to 255.
void blit_fill(BlitList *blits, PixelBox box, uint32_t coverage, const Ink *ink);
// Puts the bitmap's top left corner at (x, y).
void blit_bitmap(BlitList *blits, BitmapId id, int x, int y, Pixel color);
// The same, but only what falls in `part`.
void blit_bitmap_part(BlitList *blits, BitmapId id, int x, int y, PixelBox part, const Ink *ink);
void blit_patch(BlitList *blits, const Patch *patch, const Ink *ink);

// The part of the blit that hides what is behind it, which may be empty.
PixelBox blit_list_opaque_part(const BlitList *blits, const Blit *blit);
