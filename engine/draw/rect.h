// Layout by cutting: each cut takes a slice off a rectangle and leaves the rest in it.
#pragma once

#include "draw/list.h"

#include <math.h>

static inline Rect cut_left(Rect *rect, float width) {
    Rect slice = {rect->x, rect->y, fminf(width, rect->width), rect->height};
    rect->x += slice.width;
    rect->width -= slice.width;
    return slice;
}

static inline Rect cut_right(Rect *rect, float width) {
    width = fminf(width, rect->width);
    rect->width -= width;
    return (Rect){rect->x + rect->width, rect->y, width, rect->height};
}

static inline Rect cut_top(Rect *rect, float height) {
    Rect slice = {rect->x, rect->y, rect->width, fminf(height, rect->height)};
    rect->y += slice.height;
    rect->height -= slice.height;
    return slice;
}

static inline Rect cut_bottom(Rect *rect, float height) {
    height = fminf(height, rect->height);
    rect->height -= height;
    return (Rect){rect->x, rect->y + rect->height, rect->width, height};
}

static inline Rect rect_inset(Rect rect, float across, float down) {
    return (Rect){rect.x + across, rect.y + down, fmaxf(rect.width - 2 * across, 0),
                  fmaxf(rect.height - 2 * down, 0)};
}

// A rectangle of that size in the middle of `rect`.
static inline Rect rect_centred(Rect rect, float width, float height) {
    return (Rect){rect.x + floorf((rect.width - width) / 2),
                  rect.y + floorf((rect.height - height) / 2), width, height};
}

static inline Point rect_centre(Rect rect) {
    return (Point){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline Rect rect_scaled(Rect rect, float scale) {
    return (Rect){rect.x * scale, rect.y * scale, rect.width * scale, rect.height * scale};
}

static inline bool rect_holds(Rect rect, Point point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

// What the two have in common.
static inline Rect rect_common(Rect a, Rect b) {
    float x = fmaxf(a.x, b.x), y = fmaxf(a.y, b.y);
    return (Rect){x, y, fmaxf(fminf(a.x + a.width, b.x + b.width) - x, 0),
                  fmaxf(fminf(a.y + a.height, b.y + b.height) - y, 0)};
}
