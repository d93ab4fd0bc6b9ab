// Lines and polygons as triangles. Each edge has a fringe, one pixel wide, over which it fades out.
#pragma once

#include "platform/render/blit_list.h"

// The points are in the blit list's pixels, and a thickness of 0 fills the path. False, with
// nothing drawn, if triangles would overlap where that shows: as in a translucent line that crosses
// itself.
bool tessellate(BlitList *blits, const Point *points, size_t count, float thickness,
                const Ink *ink);
