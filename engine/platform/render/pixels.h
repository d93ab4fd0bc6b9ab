// Whole pixels, and colours as the renderers hold them.
#pragma once

#include "draw/list.h"

// Alpha, red, green and blue, as in 0xAARRGGBB, with the last three multiplied by the first.
typedef uint32_t Pixel;

typedef struct {
    int x, y;
} PixelPoint;

// The right and bottom edges are outside it.
typedef struct {
    int left, top, right, bottom;
} PixelBox;

// Positions are held to this, so that sums of them fit an int.
enum { FARTHEST_PIXEL = 1 << 24 };

static inline int int_min(int a, int b) {
    return a < b ? a : b;
}

static inline int int_max(int a, int b) {
    return a > b ? a : b;
}

static inline float smaller(float a, float b) {
    return a < b ? a : b;
}

static inline float larger(float a, float b) {
    return a > b ? a : b;
}

// NaN goes far away too.
static inline float within_reach(float position) {
    const float far = FARTHEST_PIXEL;
    return position > -far ? (position < far ? position : far) : -far;
}

static inline int nearest_pixel(float position) {
    return (int)(within_reach(position) + (FARTHEST_PIXEL + 0.5)) - FARTHEST_PIXEL;
}

static inline PixelBox pixel_box(int left, int top, int width, int height) {
    return (PixelBox){left, top, left + width, top + height};
}

// Rectangles that touch give boxes that touch.
static inline PixelBox pixel_box_nearest(Rect rect) {
    return (PixelBox){nearest_pixel(rect.x), nearest_pixel(rect.y),
                      nearest_pixel(rect.x + rect.width), nearest_pixel(rect.y + rect.height)};
}

// Square shapes that touch still touch. Round ones keep their size as they move.
static inline PixelBox pixel_box_of_shape(Rect area, bool round) {
    PixelBox box = pixel_box_nearest(area);
    if (round)
        box = pixel_box(box.left, box.top, nearest_pixel(area.width), nearest_pixel(area.height));
    box.right = int_max(box.right, box.left + 1);
    box.bottom = int_max(box.bottom, box.top + 1);
    return box;
}

// Sizes round up: a sprite keeps its size as it moves, and tiles that touch leave no gap.
static inline int pixels_to_cover(float length) {
    return int_max(nearest_pixel(length + 0.49F), 1);
}

static inline int pixel_box_width(PixelBox box) {
    return box.right - box.left;
}

static inline int pixel_box_height(PixelBox box) {
    return box.bottom - box.top;
}

static inline bool pixel_box_empty(PixelBox box) {
    return box.left >= box.right || box.top >= box.bottom;
}

static inline PixelBox pixel_box_moved(PixelBox box, int x, int y) {
    return (PixelBox){box.left + x, box.top + y, box.right + x, box.bottom + y};
}

static inline PixelBox pixel_box_common(PixelBox a, PixelBox b) {
    return (PixelBox){int_max(a.left, b.left), int_max(a.top, b.top), int_min(a.right, b.right),
                      int_min(a.bottom, b.bottom)};
}

static inline PixelBox pixel_box_around(PixelBox a, PixelBox b) {
    return (PixelBox){int_min(a.left, b.left), int_min(a.top, b.top), int_max(a.right, b.right),
                      int_max(a.bottom, b.bottom)};
}

static inline PixelBox pixel_box_grown(PixelBox box, int margin) {
    return (PixelBox){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

static inline bool pixel_box_equal(PixelBox a, PixelBox b) {
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

// Multiplies every channel by share / 255, two at a time.
static inline Pixel pixel_scaled(Pixel pixel, uint32_t share) {
    const uint32_t lanes = 0x00FF00FFU, half = 0x00800080U;
    uint32_t even = (pixel & lanes) * share + half, odd = (pixel >> 8U & lanes) * share + half;
    return ((even + (even >> 8U & lanes)) >> 8U & lanes) | ((odd + (odd >> 8U & lanes)) & ~lanes);
}

static inline Pixel pixel_of(Color color) {
    return pixel_scaled(0xFF000000U | color >> 8U, color & 0xFFU);
}

static inline bool pixel_opaque(Pixel pixel) {
    return pixel >= 0xFF000000U;
}
