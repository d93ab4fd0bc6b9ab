#include "sim/rigid/polygon.h"

#include "base/maths.h"
#include "sim/rigid/chipmunk.h"

// Anything finer has no direction that a contact could rely on.
#define SHORTEST_SEGMENT 0.5
#define LEAST_AREA 1.0
#define MIDDLE_FAVOUR 0.4

static void set(World *world, Body *body, const Vector *points, size_t count, Vector centre,
                bool filled) {
    Polygon *polygon = body_replace_polygon(world, body, count);
    *polygon = (Polygon){hash_integer(HASH_START, filled), filled, count};
    for (size_t i = 0; i < count; i++) {
        Vector point = polygon->points[i] =
            (Vector){points[i].x - centre.x, points[i].y - centre.y};
        polygon->digest = hash_number(hash_number(polygon->digest, point.x), point.y);
    }
    body->x = centre.x;
    body->y = centre.y;
    body->angle = 0;
    body->was = body->shown_from = body->shown_to = centre;
}

void polygon_set_stroke(World *world, Body *body, Vector *points, size_t count) {
    size_t kept = 1;
    double length = 0;
    cpVect weighted = cpvzero;
    for (size_t i = 1; i < count; i++) {
        cpVect from = to_chipmunk(points[kept - 1]), to = to_chipmunk(points[i]);
        double span = cpvdist(from, to);
        if (span < SHORTEST_SEGMENT)
            continue;
        length += span;
        weighted = cpvadd(weighted, cpvmult(cpvadd(from, to), span / 2));
        points[kept++] = points[i];
    }
    Vector centre = kept > 1 ? from_chipmunk(cpvmult(weighted, 1 / length)) : points[0];
    set(world, body, points, kept, centre, false);
}

bool polygon_set_hull(World *world, Body *body, Vector *points, size_t count) {
    chipmunk_serve(world);
    cpVect hull[MAX_CORNERS];
    if (count < 3 || count > MAX_CORNERS)
        return false;
    for (size_t i = 0; i < count; i++)
        hull[i] = to_chipmunk(points[i]);
    int corners = cpConvexHull((int)count, hull, hull, NULL, 0);
    if (corners < 3 || cpAreaForPoly(corners, hull, 0) < LEAST_AREA)
        return false;
    for (int i = 0; i < corners; i++)
        points[i] = from_chipmunk(hull[i]);
    set(world, body, points, (size_t)corners, from_chipmunk(cpCentroidForPoly(corners, hull)),
        true);
    return true;
}

void polygon_place(const Body *body, Vector *placed) {
    cpVect centre = {body->x, body->y};
    cpVect turn = {portable_cos(body->angle), portable_sin(body->angle)};
    for (size_t i = 0; i < body->polygon->count; i++)
        placed[i] =
            from_chipmunk(cpvadd(centre, cpvrotate(to_chipmunk(body->polygon->points[i]), turn)));
}

// The point between `first` and `last` that strays furthest from the segment that joins them, or
// `last` if none is past the tolerance. Measuring to the segment, rather than to its whole line,
// keeps the turn of a stroke that doubles back. A near tie goes to the point nearer the middle, so
// that a zigzag is halved each time, not shortened by one.
static size_t furthest_stray(const Vector *points, size_t first, size_t last, double tolerance) {
    cpVect from = to_chipmunk(points[first]), along = cpvsub(to_chipmunk(points[last]), from);
    double per_length = 1 / (cpvlengthsq(along) + DBL_MIN), furthest = 0;
    double per_span = 1 / (double)(last - first);
    size_t stray = last;
    guard_spend(last - first);
    for (size_t i = first + 1; i < last; i++) {
        cpVect offset = cpvsub(to_chipmunk(points[i]), from);
        double share = clamp(cpvdot(offset, along) * per_length, 0, 1);
        double distance = cpvdistsq(offset, cpvmult(along, share));
        double place = (double)(i - first) * per_span;
        double weighted = distance * (1 + MIDDLE_FAVOUR * place * (1 - place));
        if (distance > tolerance * tolerance && weighted > furthest) {
            furthest = weighted;
            stray = i;
        }
    }
    return stray;
}

// Douglas and Peucker's method, from the front, with a stack of the ends that are still to come.
size_t stroke_simplify(Arena *arena, Vector *points, size_t count, double tolerance) {
    if (count < 3)
        return count;
    size_t *ends = arena_resize(arena, NULL, 0, count * sizeof *ends), depth = 0;
    size_t kept = 1, first = 0;
    ends[depth++] = count - 1;
    while (depth > 0) {
        size_t stray = furthest_stray(points, first, ends[depth - 1], tolerance);
        if (stray != ends[depth - 1]) {
            ends[depth++] = stray;
            continue;
        }
        first = ends[--depth];
        points[kept++] = points[first];
    }
    arena_free(arena, ends, count * sizeof *ends);
    return kept;
}
