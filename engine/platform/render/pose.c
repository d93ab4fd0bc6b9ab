#include "platform/render/pose.h"

#include "platform/render/bilinear.h"

#include <math.h>
#include <stdlib.h>

static uint64_t pair_of(const void *two_words) {
    uint64_t pair = 0;
    memcpy(&pair, two_words, sizeof pair);
    return pair;
}

// The products do not wait for one another, which counts when there are thousands of sprites.
Hash pose_key(const Image *image, const Pose *pose) {
    uint64_t flags = (uint64_t)pose->flip_x | (uint64_t)pose->flip_y << 1U |
                     (uint64_t)pose->pixelated << 2U | (uint64_t)pose->soft_edges << 3U |
                     (uint64_t)pose->turn << 8U;
    Point corner = {pose->source.x, pose->source.y};
    Point size = {pose->source.width, pose->source.height};
    int drawn[] = {pose->width, pose->height};
    return hash_integer(image->identity, pair_of(&corner)) +
           hash_integer(image->identity + 1, pair_of(&size)) * 3 +
           hash_integer(~image->identity, pair_of(drawn)) * 5 +
           hash_integer(HASH_START + pose->clear, (uint64_t)pose->tint << 32U | flags);
}

static PixelBox touched_by(Rect source) {
    return pixel_box_nearest(
        (Rect){source.x - 0.49F, source.y - 0.49F, source.width + 0.98F, source.height + 0.98F});
}

Pose pose_plain(Rect source, Color clear, PixelPoint halvings) {
    PixelBox box = touched_by(source);
    int width = int_max(pixel_box_width(box), 1), height = int_max(pixel_box_height(box), 1);
    Pose plain = {.source = {(float)box.left, (float)box.top, (float)width, (float)height},
                  .width = (width - 1) / (1 << halvings.x) + 1,
                  .height = (height - 1) / (1 << halvings.y) + 1,
                  .tint = COLOR_WHITE,
                  .clear = clear};
    plain.part = pose_extent(&plain);
    return plain;
}

Rect pose_locate(const Pose *plain, Rect source) {
    float across = (float)plain->width / plain->source.width;
    float down = (float)plain->height / plain->source.height;
    return (Rect){(source.x - plain->source.x) * across, (source.y - plain->source.y) * down,
                  source.width * across, source.height * down};
}

PixelBox pose_extent(const Pose *pose) {
    int width = pose->width, height = pose->height;
    if (pose->turn % (MOST_STEPS / 2) == 0)
        return (PixelBox){0, 0, width, height};
    if (pose->turn % QUARTER_TURN == 0)
        return pixel_box((width - height) / 2, (height - width) / 2, height, width);
    int reach = (int)sqrtf((float)width * (float)width + (float)height * (float)height) + 3;
    int across = (reach - width) / 2, down = (reach - height) / 2;
    return (PixelBox){-across, -down, width + across, height + down};
}

// The source's pixels alone, so that smoothing takes nothing from the next frame of a sprite sheet.
static pixman_image_t *cut_out(pixman_image_t *pixels, Rect *source) {
    PixelBox whole = {0, 0, pixman_image_get_width(pixels), pixman_image_get_height(pixels)};
    PixelBox box = pixel_box_common(touched_by(*source), whole);
    if (pixel_box_empty(box))
        return NULL;
    source->x -= (float)box.left;
    source->y -= (float)box.top;
    return pixman_image_create_bits(PIXMAN_a8r8g8b8, pixel_box_width(box), pixel_box_height(box),
                                    (Pixel *)bitmap_row(pixels, box.top) + box.left,
                                    pixman_image_get_stride(pixels));
}

// Takes over the cut, and gives a copy without its pixels of one colour.
static pixman_image_t *cleared(pixman_image_t *cut, Color clear) {
    int width = pixman_image_get_width(cut), height = pixman_image_get_height(cut);
    pixman_image_t *copy = pixman_image_create_bits(PIXMAN_a8r8g8b8, width, height, NULL, 0);
    for (int y = 0; copy && y < height; y++) {
        const Pixel *from = bitmap_row(cut, y);
        Pixel *to = bitmap_row(copy, y);
        for (int x = 0; x < width; x++)
            to[x] = from[x] == pixel_of(clear) ? 0 : from[x];
    }
    pixman_image_unref(cut);
    return copy;
}

static double pose_angle(const Pose *pose) {
    return pose->turn * 2 * PI / MOST_STEPS;
}

// From the bitmap's pixels to the source's.
static struct pixman_f_transform transform_of(const Pose *pose, Rect source) {
    struct pixman_f_transform exact;
    PixelBox extent = pose_extent(pose); // on its side, its middle may be half a pixel off
    pixman_f_transform_init_translate(&exact, pose->part.left - (extent.left + extent.right) / 2.0,
                                      pose->part.top - (extent.top + extent.bottom) / 2.0);
    pixman_f_transform_rotate(&exact, NULL, cos(pose_angle(pose)), -sin(pose_angle(pose)));
    pixman_f_transform_scale(&exact, NULL, (pose->flip_x ? -1.0 : 1.0) * source.width / pose->width,
                             (pose->flip_y ? -1.0 : 1.0) * source.height / pose->height);
    pixman_f_transform_translate(&exact, NULL, source.x + source.width / 2.0,
                                 source.y + source.height / 2.0);
    return exact;
}

static bool set_transform(pixman_image_t *cut, const struct pixman_f_transform *exact) {
    pixman_transform_t transform;
    return pixman_transform_from_pixman_f_transform(&transform, exact) &&
           pixman_image_set_transform(cut, &transform);
}

static bool is_shrunk(const Pose *pose) {
    return pose_halvings(pose->source.width, pose->width) ||
           pose_halvings(pose->source.height, pose->height);
}

// Where blending four pixels is not enough, each pixel is an average.
static void set_filter(pixman_image_t *cut, const Pose *pose) {
    double across = pose->source.width / (double)pose->width;
    double down = pose->source.height / (double)pose->height;
    if (pose->pixelated || !is_shrunk(pose)) {
        pixman_image_set_filter(
            cut, pose->pixelated ? PIXMAN_FILTER_NEAREST : PIXMAN_FILTER_BILINEAR, NULL, 0);
        return;
    }
    int count = 0;
    pixman_fixed_t *weights = pixman_filter_create_separable_convolution(
        &count, pixman_double_to_fixed(clamp(across, 1, 64)),
        pixman_double_to_fixed(clamp(down, 1, 64)), PIXMAN_KERNEL_BOX, PIXMAN_KERNEL_BOX,
        PIXMAN_KERNEL_BOX, PIXMAN_KERNEL_BOX, 3, 3);
    pixman_image_set_filter(cut, PIXMAN_FILTER_SEPARABLE_CONVOLUTION, weights, count);
    free(weights);
}

static void apply_tint(pixman_image_t *pixels, Color tint) {
    Pixel pixel = pixel_of(tint);
    pixman_image_t *mask = pixman_image_create_bits(PIXMAN_a8r8g8b8, 1, 1, &pixel, sizeof pixel);
    pixman_image_set_repeat(mask, PIXMAN_REPEAT_NORMAL);
    pixman_image_set_component_alpha(mask, true);
    pixman_image_composite32(PIXMAN_OP_SRC, pixels, mask, pixels, 0, 0, 0, 0, 0, 0,
                             pixman_image_get_width(pixels), pixman_image_get_height(pixels));
    pixman_image_unref(mask);
}

static bool copies_pixels(const Pose *pose) {
    PixelBox box = touched_by(pose->source);
    return pose->turn == 0 && pose->tint == COLOR_WHITE && pose->source.x == (float)box.left &&
           pose->source.y == (float)box.top && pose->source.width == (float)pose->width &&
           pose->source.height == (float)pose->height;
}

pixman_image_t *pose_draw(pixman_image_t *pixels, const Pose *pose) {
    Rect source = pose->source;
    pixman_image_t *cut = pixels ? cut_out(pixels, &source) : NULL, *made = NULL;
    // A small part of a large image is quicker to clear than the image, if nothing is blended.
    bool clear_after = pose->clear && copies_pixels(pose);
    if (cut && pose->clear && !clear_after)
        cut = cleared(cut, pose->clear);
    if (!cut)
        return NULL;
    int width = pixel_box_width(pose->part), height = pixel_box_height(pose->part);
    struct pixman_f_transform transform = transform_of(pose, source);
    if (set_transform(cut, &transform))
        made = pixman_image_create_bits_no_clear(PIXMAN_a8r8g8b8, width, height, NULL, 0);
    if (made && pose->soft_edges && !pose->pixelated && !is_shrunk(pose)) {
        bilinear_draw(cut, made, &transform);
    } else if (made) {
        set_filter(cut, pose);
        pixman_image_set_repeat(cut, pose->soft_edges ? PIXMAN_REPEAT_NONE : PIXMAN_REPEAT_PAD);
        pixman_image_composite32(PIXMAN_OP_SRC, cut, NULL, made, 0, 0, 0, 0, 0, 0, width, height);
    }
    if (made && pose->tint != COLOR_WHITE)
        apply_tint(made, pose->tint);
    pixman_image_unref(cut);
    return made && clear_after ? cleared(made, pose->clear) : made;
}
