// Axis-aligned boxes. Edges that only touch do not overlap.
#pragma once

#include "sim/types.h"

typedef struct {
    double left, top, right, bottom;
} Box;

static inline Box box_around(Vector centre, Vector half) {
    return (Box){centre.x - half.x, centre.y - half.y, centre.x + half.x, centre.y + half.y};
}

static inline bool box_overlaps(Box a, Box b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

// Whether two boxes overlap at any moment of a tick in which each edge moves steadily from where it
// `was`. The moment at which the tick starts does not count: it belongs to the tick before.
bool box_swept_overlaps(Box a_was, Box a, Box b_was, Box b);
