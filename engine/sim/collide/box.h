// Axis-aligned boxes. Edges that only touch do not overlap.
#pragma once

#include "base/lanes.h"
#include "base/maths.h"
#include "sim/types.h"

typedef struct {
    double left, top, right, bottom;
} Box;

static inline double vector_dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y;
}

static inline Vector vector_minus(Vector a, Vector b) {
    return (Vector){a.x - b.x, a.y - b.y};
}

static inline Vector vector_along(Vector from, Vector way, double share) {
    return (Vector){from.x + way.x * share, from.y + way.y * share};
}

static inline Lanes lanes_of(Vector vector) {
    return (Lanes){vector.x, vector.y};
}

static inline Vector lanes_vector(Lanes lanes) {
    return (Vector){lanes[0], lanes[1]};
}

static inline Box box_around(Vector centre, Vector half) {
    return (Box){centre.x - half.x, centre.y - half.y, centre.x + half.x, centre.y + half.y};
}

// All that a box covers on its way between two centres.
static inline Box box_along(Vector from, Vector to, Vector half) {
    return (Box){lesser(from.x, to.x) - half.x, lesser(from.y, to.y) - half.y,
                 greater(from.x, to.x) + half.x, greater(from.y, to.y) + half.y};
}

// The smallest box that holds both.
static inline Box box_union(Box a, Box b) {
    return (Box){lesser(a.left, b.left), lesser(a.top, b.top), greater(a.right, b.right),
                 greater(a.bottom, b.bottom)};
}

static inline bool box_overlaps(Box a, Box b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

// Whether two boxes overlap at any moment of a tick in which each edge moves steadily from where it
// `was`. The moment at which the tick starts does not count: it belongs to the tick before.
bool box_swept_overlaps(Box a_was, Box a, Box b_was, Box b);
