// The shape of a body that is neither a box nor a circle: a convex polygon, or a stroke of a pen
// that is the body's `thickness` wide.
#pragma once

#include "sim/world.h"

enum { MAX_CORNERS = 64 };

// Each takes positions in the world, which it may rearrange, and moves the body to their centre.
// A stroke needs one point. A polygon is the hull of its points, and is refused if that is flat.
void polygon_set_stroke(World *world, Body *body, Vector *points, size_t count);
bool polygon_set_hull(World *world, Body *body, Vector *points, size_t count);
// Writes where the points are in the world now.
void polygon_place(const Body *body, Vector *placed);

// Merges segments that are nearly parallel, in place, and gives how many points are left. They are
// some of the old ones, and no old one lies further than `tolerance` from the new line.
size_t stroke_simplify(Arena *arena, Vector *points, size_t count, double tolerance);
