// An image at the size, angle and tint that it is shown in. Both renderers round these alike.
#pragma once

#include "base/maths.h"
#include "platform/image/images.h"

// Turning by one step moves an edge's middle by about a pixel for this many steps a pixel of size.
enum { STEPS_A_PIXEL = 4, FEWEST_STEPS = 64, MOST_STEPS = 4096, QUARTER_TURN = MOST_STEPS / 4 };

// Blending four pixels is enough for an image that is shrunk by no more than this.
#define MOST_SHRINKING 2.25F

// Everything that a bitmap's pixels depend on, apart from the image.
typedef struct {
    Rect source;
    int width, height; // before it is turned
    int turn;          // out of MOST_STEPS
    Color tint;        // opaque, for fading is left to the renderer
    Color clear;
    bool flip_x, flip_y, pixelated;
    bool soft_edges; // slanted edges fade out; square ones stay hard, so that tiles join
    PixelBox part;   // what is made, from the top left corner before it is turned
} Pose;

// Small images need fewer angles, and so fewer bitmaps.
static inline int pose_turn(float angle, int size) {
    int wanted = int_min(int_max(STEPS_A_PIXEL * size, FEWEST_STEPS), MOST_STEPS);
    unsigned bits = 32U - (unsigned)__builtin_clz((unsigned)wanted - 1);
    unsigned step = (unsigned)nearest_pixel(angle * ((float)(1 << bits) * (float)(1 / (2 * PI))));
    return (int)(step * ((unsigned)MOST_STEPS >> bits) % MOST_STEPS);
}

// How often a side must be halved before blending four pixels is enough to show it at `drawn`.
static inline int pose_halvings(float side, int drawn) {
    int count = 0;
    for (; side > MOST_SHRINKING * (float)drawn && count < 16; count++)
        side /= 2;
    return count;
}

// The whole pixels that a source touches, upright and untinted, halved that often each way.
Pose pose_plain(Rect source, Color clear, PixelPoint halvings);
// Where `source` lies in the pixels of its plain pose.
Rect pose_locate(const Pose *plain, Rect source);
// All that the image covers once it is turned. A quarter turn covers no more than it must.
PixelBox pose_extent(const Pose *pose);
// It leaves out `part`.
Hash pose_key(const Image *image, const Pose *pose);
// Makes the pose's part. NULL if nothing shows, or `pixels` is NULL.
pixman_image_t *pose_draw(pixman_image_t *pixels, const Pose *pose);
