// A path is worked out a strip of rows at a time. A line leaves in each cell how much of it is
// covered; a polygon leaves how much more than the cell to its left.
#include "platform/paths.h"

#include "base/maths.h"

#include <math.h>

enum { STRIP_ROWS = 32, CELLS_A_GROUP = 16, MOST_GROUPS = 1024 };

typedef struct {
    PixelBox box;
    float *cells;
    int stride;
    // A bit for each group of cells that has been written, so that the rest can be skipped.
    uint64_t touched[STRIP_ROWS][MOST_GROUPS / 64];
} Strip;

static float smaller(float a, float b) {
    return a < b ? a : b;
}

static float larger(float a, float b) {
    return a > b ? a : b;
}

static int floor_pixel(float position) {
    return nearest_pixel(position - 0.5F);
}

// `x` and `y` count from the strip's corner.
static float *cell_at(Strip *strip, int x, int y) {
    unsigned group = (unsigned)x / CELLS_A_GROUP;
    strip->touched[y][group / 64] |= (uint64_t)1 << group % 64;
    return &strip->cells[y * strip->stride + x];
}

static float x_at_height(Point a, Point b, float y) {
    return (float)(a.x + ((double)b.x - a.x) * clamp((y - a.y) / (b.y - a.y), 0, 1));
}

// An edge that crosses one row between two x, and falls by `drop`, covers what is to its right.
static void cross_row(Strip *strip, int y, float from, float to, float drop) {
    float width = (float)pixel_box_width(strip->box), left = smaller(from, to);
    float right = larger(larger(from, to), left + 0.001F), slope = drop / (right - left);
    if (right <= 0 || right == left) {
        *cell_at(strip, left > 0 ? (int)width : 0, y) += drop;
        return;
    }
    if (left < 0)
        *cell_at(strip, 0, y) -= left * slope;
    for (int x = (int)larger(left, 0); (float)x < smaller(right, width); x++) {
        float start = larger(left, (float)x), end = smaller(right, (float)x + 1);
        float share = (end - start) * slope, beyond = (start + end) / 2 - (float)x;
        *cell_at(strip, x, y) += share * (1 - beyond);
        *cell_at(strip, x + 1, y) += share * beyond;
    }
}

static void add_edge(Strip *strip, Point a, Point b) {
    float top = larger(smaller(a.y, b.y), 0);
    float bottom = smaller(larger(a.y, b.y), (float)pixel_box_height(strip->box));
    for (int y = (int)top; top < bottom; y++) {
        float end = smaller(bottom, (float)y + 1);
        cross_row(strip, y, x_at_height(a, b, top), x_at_height(a, b, end),
                  a.y < b.y ? end - top : top - end);
        top = end;
    }
}

static float distance_to_segment(Point point, Point a, Point b) {
    double dx = b.x - a.x, dy = b.y - a.y, x = point.x - a.x, y = point.y - a.y;
    double along = clamp((x * dx + y * dy) / (dx * dx + dy * dy + 1e-9), 0, 1);
    x -= along * dx;
    y -= along * dy;
    return sqrtf((float)(x * x + y * y));
}

static void add_segment(Strip *strip, Point a, Point b, float thickness) {
    float reach = larger(thickness, 1) / 2 + 0.5F, strength = smaller(thickness, 1);
    int bottom = int_min(nearest_pixel(larger(a.y, b.y) + reach), pixel_box_height(strip->box));
    for (int y = int_max(nearest_pixel(smaller(a.y, b.y) - reach), 0); y < bottom; y++) {
        float middle = (float)y + 0.5F;
        float from = a.y == b.y ? a.x : x_at_height(a, b, middle - reach);
        float to = a.y == b.y ? b.x : x_at_height(a, b, middle + reach);
        int right = int_min(nearest_pixel(larger(from, to) + reach), pixel_box_width(strip->box));
        for (int x = int_max(nearest_pixel(smaller(from, to) - reach), 0); x < right; x++) {
            float inside = reach - distance_to_segment((Point){(float)x + 0.5F, middle}, a, b);
            float *cell = cell_at(strip, x, y);
            *cell = larger(*cell, smaller(inside, 1) * strength);
        }
    }
}

static bool group_touched(const Strip *strip, int x, int y) {
    unsigned group = (unsigned)x / CELLS_A_GROUP;
    return strip->touched[y][group / 64] >> group % 64 & 1U;
}

// Makes a fill of each run of equal coverage, and leaves the row zeroed.
static void flush_row(Strip *strip, int y, bool summed, Sheet *sheet, const Ink *ink) {
    float *cells = &strip->cells[y * strip->stride], covered = 0;
    int width = pixel_box_width(strip->box), run_start = 0;
    uint32_t run_coverage = 0;
    for (int x = 0; x <= width;) {
        covered = cells[x] + (summed ? covered : 0);
        cells[x] = 0;
        uint32_t coverage = x < width ? (uint32_t)(smaller(fabsf(covered), 1) * 255 + 0.49F) : 0;
        if (coverage != run_coverage) {
            PixelBox run = {run_start, y, x, y + 1};
            if (run_coverage)
                sheet_fill(sheet, pixel_box_moved(run, strip->box.left, strip->box.top),
                           run_coverage, ink);
            run_start = x;
            run_coverage = coverage;
        }
        x = group_touched(strip, x, y) || x == width ? x + 1 : int_min(x + CELLS_A_GROUP, width);
    }
    memset(strip->touched[y], 0, sizeof strip->touched[y]);
}

static PixelBox bounds_of(Paths *paths, float margin) {
    Point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < paths->points.count; i++) {
        Point *point = &paths->points.items[i];
        *point = (Point){within_reach(point->x), within_reach(point->y)};
        low = (Point){smaller(low.x, point->x), smaller(low.y, point->y)};
        high = (Point){larger(high.x, point->x), larger(high.y, point->y)};
    }
    return (PixelBox){floor_pixel(low.x - margin), floor_pixel(low.y - margin),
                      floor_pixel(high.x + margin) + 1, floor_pixel(high.y + margin) + 1};
}

static Point in_strip(const Strip *strip, Point point) {
    return (Point){point.x - (float)strip->box.left, point.y - (float)strip->box.top};
}

// A thickness of 0 fills the path.
static void trace(const Paths *paths, Strip *strip, float thickness) {
    const Point *points = paths->points.items;
    Point from = in_strip(strip, points[thickness > 0 ? 0 : paths->points.count - 1]);
    for (size_t i = 0; i < paths->points.count; i++) {
        Point to = in_strip(strip, points[i]);
        if (thickness > 0)
            add_segment(strip, from, to, thickness);
        else
            add_edge(strip, from, to);
        from = to;
    }
}

static void paint(Paths *paths, Sheet *sheet, float thickness, const Ink *ink) {
    PixelBox box = pixel_box_common(bounds_of(paths, thickness / 2 + 0.5F), sheet->clip);
    box.right = int_min(box.right, box.left + MOST_GROUPS * CELLS_A_GROUP - 1);
    if (pixel_box_empty(box))
        return;
    size_t needed = STRIP_ROWS * (size_t)(sheet->width + 1);
    if (paths->cells.count < needed) {
        ARRAY_RESERVE(&paths->cells, needed);
        memset(paths->cells.items, 0, needed * sizeof(float));
        paths->cells.count = needed;
    }
    Strip strip = {.box = box, .cells = paths->cells.items, .stride = pixel_box_width(box) + 1};
    for (; strip.box.top < box.bottom; strip.box.top += STRIP_ROWS) {
        strip.box.bottom = int_min(strip.box.top + STRIP_ROWS, box.bottom);
        trace(paths, &strip, thickness);
        for (int y = 0; y < pixel_box_height(strip.box); y++)
            flush_row(&strip, y, thickness == 0, sheet, ink);
    }
}

void paths_fill(Paths *paths, Sheet *sheet, const Ink *ink) {
    if (paths->points.count >= 3)
        paint(paths, sheet, 0, ink);
}

void paths_stroke(Paths *paths, Sheet *sheet, float thickness, const Ink *ink) {
    if (paths->points.count >= 1 && thickness > 0)
        paint(paths, sheet, within_reach(thickness), ink);
}

void paths_free(Paths *paths) {
    ARRAY_FREE(&paths->points);
    ARRAY_FREE(&paths->cells);
}
