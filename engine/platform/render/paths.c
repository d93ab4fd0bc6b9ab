// A path is worked out a strip of rows at a time. A line leaves in each cell how much of it is
// covered; a polygon leaves how much more than the cell to its left.
#include "platform/render/paths.h"

#include "base/maths.h"
#include "platform/render/gpu/tessellate.h"

#include <math.h>

enum { STRIP_ROWS = PATCH_SIDE, MOST_PATCHES_ACROSS = 512 };
enum { EFFORT_OF_A_CELL = 4, MOST_CELLS = MAX_EFFORT / EFFORT_OF_A_CELL };

typedef struct {
    PixelBox box;
    float *cells;
    int stride;
    int64_t effort; // cells written and edges tried
    // For each patch across, a bit for each of its rows that has been written.
    uint32_t touched[MOST_PATCHES_ACROSS];
    uint32_t columns[MOST_PATCHES_ACROSS]; // likewise, for a line
    float covered[STRIP_ROWS];             // of a polygon, at the left of the patch in hand
} Strip;

static int floor_pixel(float position) {
    return nearest_pixel(position - 0.5F);
}

// `x` and `y` count from the strip's corner.
static float *cell_at(Strip *strip, int x, int y) {
    strip->effort++;
    strip->touched[(unsigned)x / PATCH_SIDE] |= 1U << (unsigned)y;
    return &strip->cells[y * strip->stride + x];
}

static float x_at_height(Point a, Point b, float y) {
    return (float)(a.x + ((double)b.x - a.x) * clamp((y - a.y) / (b.y - a.y), 0, 1));
}

// An edge that crosses one row between two x, and falls by `drop`, covers what is to its right.
static void cross_row(Strip *strip, int y, float from, float to, float drop) {
    float width = (float)pixel_box_width(strip->box), left = smaller(from, to);
    float right = larger(larger(from, to), left + 0.004F), slope = drop / (right - left);
    if (left >= width)
        return;
    if (right <= 0) {
        *cell_at(strip, 0, y) += drop;
        return;
    }
    if (left < 0)
        *cell_at(strip, 0, y) -= left * slope;
    for (int x = (int)larger(left, 0); (float)x < smaller(right, width); x++) {
        float start = larger(left, (float)x), end = smaller(right, (float)x + 1);
        float share = (end - start) * slope, beyond = (start + end) / 2 - (float)x;
        *cell_at(strip, x, y) += share * (1 - beyond);
        if ((float)x + 1 < width)
            *cell_at(strip, x + 1, y) += share * beyond;
    }
}

static void add_edge(Strip *strip, Point a, Point b) {
    float top = larger(smaller(a.y, b.y), 0);
    float bottom = smaller(larger(a.y, b.y), (float)pixel_box_height(strip->box));
    float from = top < bottom ? x_at_height(a, b, top) : 0;
    for (int y = (int)top; top < bottom; y++) {
        float end = smaller(bottom, (float)y + 1), to = x_at_height(a, b, end);
        cross_row(strip, y, from, to, a.y < b.y ? end - top : top - end);
        top = end;
        from = to;
    }
}

// The cells from `left` up to `right`, which are about to be written.
static float *span_at(Strip *strip, int left, int right, int y) {
    strip->effort += right - left;
    for (int patch = left / PATCH_SIDE; patch * PATCH_SIDE < right; patch++) {
        int from = int_max(left - patch * PATCH_SIDE, 0),
            to = int_min(right - patch * PATCH_SIDE, PATCH_SIDE);
        strip->touched[patch] |= 1U << (unsigned)y;
        strip->columns[patch] |= UINT32_MAX >> (unsigned)(PATCH_SIDE - to + from) << (unsigned)from;
    }
    return &strip->cells[y * strip->stride + left];
}

typedef struct {
    double dx, dy, length; // the first two are of a step of one pixel
    float reach, strength;
} Brush;

// `across` and `down` lead from the segment's start to the first cell.
static void brush_row(const Brush *brush, float *cells, int count, double across, double down) {
    double along = across * brush->dx + down * brush->dy, last = along + (count - 1) * brush->dx;
    float off = (float)(down * brush->dx - across * brush->dy), step = (float)brush->dy;
    float reach = brush->reach, strength = brush->strength;
    if (lesser(along, last) >= 0 && greater(along, last) <= brush->length) { // neither end is near
        for (int x = 0; x < count; x++)
            cells[x] = larger(cells[x],
                              smaller((reach - fabsf(off - step * (float)x)) * strength, strength));
        return;
    }
    for (int x = 0; x < count; x++) {
        double here = along + x * brush->dx;
        float beside = off - step * (float)x,
              beyond = (float)(here - clamp(here, 0, brush->length));
        float inside = reach - sqrtf(beside * beside + beyond * beyond);
        cells[x] = larger(cells[x], smaller(inside * strength, strength));
    }
}

static void add_segment(Strip *strip, Point a, Point b, float thickness) {
    float reach = larger(thickness, 1) / 2 + 0.5F;
    int top = int_max(nearest_pixel(smaller(a.y, b.y) - reach), 0);
    int bottom = int_min(nearest_pixel(larger(a.y, b.y) + reach), pixel_box_height(strip->box));
    if (top >= bottom)
        return;
    double dx = (double)b.x - a.x, dy = (double)b.y - a.y, length = sqrt(dx * dx + dy * dy);
    Brush brush = {length > 0 ? dx / length : 1, length > 0 ? dy / length : 0, length, reach,
                   smaller(thickness, 1)};
    // A row meets the endless line over this much either side of its middle.
    double slope = dy != 0 ? dx / dy : 0, spread = dy != 0 ? reach / fabs(brush.dy) : INFINITY;
    double least = greater(smaller(a.x, b.x) - reach, 0);
    double most = lesser(larger(a.x, b.x) + reach, pixel_box_width(strip->box));
    for (int y = top; y < bottom && least < most; y++) {
        double down = y + 0.5 - a.y, middle = a.x + slope * down;
        int left = (int)(clamp(middle - spread, least, most) + 0.5);
        int right = (int)(clamp(middle + spread, least, most) + 0.5);
        if (left < right)
            brush_row(&brush, span_at(strip, left, right, y), right - left, left + 0.5 - a.x, down);
    }
}

static uint8_t coverage_of(float covered) {
    return (uint8_t)int_min((int)(fabsf(covered) * 255 + 0.49F), 255);
}

// Leaves the cells zeroed.
static void read_row(float *restrict cells, int count, float *covered, uint8_t *restrict coverage) {
    if (covered) {
        float sum = *covered;
        for (int x = 0; x < count; x++)
            cells[x] = sum += cells[x];
        *covered = sum;
    }
    for (int x = 0; x < count; x++) {
        coverage[x] = coverage_of(cells[x]);
        cells[x] = 0;
    }
}

// Where no edge passes, each row of a polygon is covered evenly.
static void fill_rows(const Strip *strip, PixelBox box, BlitList *blits, const Ink *ink) {
    for (int top = box.top, bottom = top; top < box.bottom; top = bottom) {
        uint8_t coverage = coverage_of(strip->covered[top]);
        while (bottom < box.bottom && coverage_of(strip->covered[bottom]) == coverage)
            bottom++;
        PixelBox rows = {box.left, top, box.right, bottom};
        if (coverage)
            blit_fill(blits, pixel_box_moved(rows, strip->box.left, strip->box.top), coverage, ink);
    }
}

// `box` is one patch wide, and `rows` are those of it that have been written.
static void flush_patch(Strip *strip, PixelBox box, uint32_t rows, bool summed, BlitList *blits,
                        const Ink *ink) {
    int top = __builtin_ctz(rows), bottom = STRIP_ROWS - __builtin_clz(rows);
    if (summed) {
        fill_rows(strip, (PixelBox){box.left, 0, box.right, top}, blits, ink);
        fill_rows(strip, (PixelBox){box.left, bottom, box.right, box.bottom}, blits, ink);
    } else {
        uint32_t columns = strip->columns[box.left / PATCH_SIDE];
        box.right = box.left + PATCH_SIDE - __builtin_clz(columns);
        box.left += __builtin_ctz(columns);
    }
    Patch patch = {.box = pixel_box_moved((PixelBox){box.left, top, box.right, bottom},
                                          strip->box.left, strip->box.top)};
    for (int y = top; y < bottom; y++)
        read_row(&strip->cells[y * strip->stride + box.left], pixel_box_width(box),
                 summed ? &strip->covered[y] : NULL, patch.coverage[y - top]);
    blit_patch(blits, &patch, ink);
}

static void flush(Strip *strip, bool summed, BlitList *blits, const Ink *ink) {
    int width = pixel_box_width(strip->box);
    PixelBox box = {0, 0, 0, pixel_box_height(strip->box)};
    memset(strip->covered, 0, sizeof strip->covered);
    for (; box.left < width; box.left = box.right) {
        uint32_t rows = strip->touched[box.left / PATCH_SIDE];
        do
            box.right = int_min(box.right + PATCH_SIDE, width);
        while (!rows && box.right < width && !strip->touched[box.right / PATCH_SIDE]);
        if (rows)
            flush_patch(strip, box, rows, summed, blits, ink);
        else if (summed)
            fill_rows(strip, box, blits, ink);
    }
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
    for (size_t i = 0; i < paths->points.count && strip->effort++ < MOST_CELLS; i++) {
        Point to = in_strip(strip, points[i]);
        if (thickness > 0)
            add_segment(strip, from, to, thickness);
        else
            add_edge(strip, from, to);
        from = to;
    }
}

static void paint(Paths *paths, BlitList *blits, float thickness, const Ink *ink) {
    PixelBox box = pixel_box_common(bounds_of(paths, thickness / 2 + 0.5F), blits->clip);
    box.right = int_min(box.right, box.left + MOST_PATCHES_ACROSS * PATCH_SIDE);
    if (pixel_box_empty(box))
        return;
    if (blits->mesh && tessellate(blits, paths->points.items, paths->points.count, thickness, ink))
        return;
    size_t needed = STRIP_ROWS * (size_t)blits->width;
    if (paths->cells.count < needed) {
        ARRAY_RESERVE(&paths->cells, needed);
        memset(paths->cells.items, 0, needed * sizeof(float));
        paths->cells.count = needed;
    }
    Strip strip; // too large to zero for every small shape
    strip.cells = paths->cells.items;
    strip.stride = pixel_box_width(box);
    for (strip.box = box; strip.box.top < box.bottom && !blit_list_full(blits);
         strip.box.top += STRIP_ROWS) {
        strip.box.bottom = int_min(strip.box.top + STRIP_ROWS, box.bottom);
        size_t across = (size_t)(strip.stride - 1) / PATCH_SIDE + 1;
        memset(strip.touched, 0, across * sizeof(uint32_t));
        memset(strip.columns, 0, across * sizeof(uint32_t));
        strip.effort = 0;
        trace(paths, &strip, thickness);
        blits->effort += EFFORT_OF_A_CELL * strip.effort;
        flush(&strip, thickness == 0, blits, ink);
    }
}

void paths_fill(Paths *paths, BlitList *blits, const Ink *ink) {
    if (paths->points.count >= 3)
        paint(paths, blits, 0, ink);
}

void paths_stroke(Paths *paths, BlitList *blits, float thickness, const Ink *ink) {
    if (paths->points.count >= 1 && thickness > 0)
        paint(paths, blits, within_reach(thickness), ink);
}

void paths_free(Paths *paths) {
    ARRAY_FREE(&paths->points);
    ARRAY_FREE(&paths->cells);
}
