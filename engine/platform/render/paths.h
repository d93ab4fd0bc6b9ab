// Lines and polygons with smooth edges. They seldom come twice alike, so they become patches
// rather than bitmaps of their own. The GPU gets triangles for all but the awkward ones.
#pragma once

#include "platform/render/blit_list.h"

// Room to work in. Zeroed, it is empty.
typedef struct {
    ARRAY(Point) points; // the path, in the screen's pixels; the caller sets them
    ARRAY(float) cells;  // a strip of the screen, all zero between calls
} Paths;

void paths_fill(Paths *paths, BlitList *blits, const Ink *ink);
void paths_stroke(Paths *paths, BlitList *blits, float thickness, const Ink *ink);
void paths_free(Paths *paths);
