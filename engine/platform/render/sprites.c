#include "platform/render/sprites.h"

#include "base/maths.h"

#include <math.h>
#include <stdlib.h>

// Of a bitmap that would be larger, only the part in view is made.
enum { LONGEST_SIDE = 4096, MOST_PIXELS = 4 << 20 };
// Turning by one step moves an edge's middle by about a pixel for this many steps a pixel of size.
enum { STEPS_A_PIXEL = 4, FEWEST_STEPS = 64, MOST_STEPS = 4096 };
enum { SHAFT_ROWS = 64 };

// Everything that a bitmap's pixels depend on, apart from the image.
typedef struct {
    Rect source;
    int width, height; // before it is turned
    int turn;          // out of MOST_STEPS
    Color tint;        // opaque, for fading is left to the renderer
    Color clear;
    bool flip_x, flip_y, pixelated;
    PixelBox part; // what is made, from the top left corner before it is turned
} Pose;

static uint64_t pair_of(const void *two_words) {
    uint64_t pair = 0;
    memcpy(&pair, two_words, sizeof pair);
    return pair;
}

// The products do not wait for one another, which counts when there are thousands of sprites.
static Hash pose_key(const Image *image, const Pose *pose) {
    uint64_t flags = (uint64_t)pose->flip_x | (uint64_t)pose->flip_y << 1U |
                     (uint64_t)pose->pixelated << 2U | (uint64_t)pose->turn << 8U;
    Point corner = {pose->source.x, pose->source.y};
    Point size = {pose->source.width, pose->source.height};
    int drawn[] = {pose->width, pose->height};
    return hash_integer(image->identity, pair_of(&corner)) +
           hash_integer(image->identity + 1, pair_of(&size)) * 3 +
           hash_integer(~image->identity, pair_of(drawn)) * 5 +
           hash_integer(HASH_START + pose->clear, (uint64_t)pose->tint << 32U | flags);
}

// The source's pixels alone, so that smoothing takes nothing from the next frame of a sprite sheet.
static pixman_image_t *cut_out(pixman_image_t *pixels, Rect *source) {
    PixelBox whole = {0, 0, pixman_image_get_width(pixels), pixman_image_get_height(pixels)};
    PixelBox box = pixel_box_nearest((Rect){source->x - 0.49F, source->y - 0.49F,
                                            source->width + 0.98F, source->height + 0.98F});
    box = pixel_box_common(box, whole);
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
static bool set_transform(pixman_image_t *cut, const Pose *pose, Rect source) {
    struct pixman_f_transform exact;
    pixman_f_transform_init_translate(&exact, pose->part.left - pose->width / 2.0,
                                      pose->part.top - pose->height / 2.0);
    pixman_f_transform_rotate(&exact, NULL, cos(pose_angle(pose)), -sin(pose_angle(pose)));
    pixman_f_transform_scale(&exact, NULL, (pose->flip_x ? -1.0 : 1.0) * source.width / pose->width,
                             (pose->flip_y ? -1.0 : 1.0) * source.height / pose->height);
    pixman_f_transform_translate(&exact, NULL, source.x + source.width / 2.0,
                                 source.y + source.height / 2.0);
    pixman_transform_t transform;
    return pixman_transform_from_pixman_f_transform(&transform, &exact) &&
           pixman_image_set_transform(cut, &transform);
}

// Blending four pixels is enough down to half size. Below that, each pixel is an average.
static void set_filter(pixman_image_t *cut, const Pose *pose) {
    double across = pose->source.width / (double)pose->width;
    double down = pose->source.height / (double)pose->height;
    if (pose->pixelated || greater(across, down) <= 2.25) {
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

static pixman_image_t *make_bitmap(pixman_image_t *pixels, const Pose *pose) {
    Rect source = pose->source;
    pixman_image_t *cut = pixels ? cut_out(pixels, &source) : NULL, *made = NULL;
    if (cut && pose->clear)
        cut = cleared(cut, pose->clear);
    if (!cut)
        return NULL;
    int width = pixel_box_width(pose->part), height = pixel_box_height(pose->part);
    if (set_transform(cut, pose, source))
        made = pixman_image_create_bits_no_clear(PIXMAN_a8r8g8b8, width, height, NULL, 0);
    if (made) {
        set_filter(cut, pose);
        // Square edges stay hard, so that tiles join; slanted ones fade out.
        bool square = pose->turn % (MOST_STEPS / 4) == 0;
        pixman_image_set_repeat(cut, square ? PIXMAN_REPEAT_PAD : PIXMAN_REPEAT_NONE);
        pixman_image_composite32(PIXMAN_OP_SRC, cut, NULL, made, 0, 0, 0, 0, 0, 0, width, height);
        if (pose->tint != COLOR_WHITE)
            apply_tint(made, pose->tint);
    }
    pixman_image_unref(cut);
    return made;
}

// Small images need fewer angles, and so fewer bitmaps.
static int nearest_turn(float angle, int size) {
    int steps = FEWEST_STEPS;
    while (steps < MOST_STEPS && steps < STEPS_A_PIXEL * size)
        steps *= 2;
    unsigned step = (unsigned)nearest_pixel(angle * (float)(steps / (2 * PI)));
    return (int)(step % (unsigned)steps) * (MOST_STEPS / steps);
}

// All that the image covers once it is turned. A quarter turn covers no more than it must.
static PixelBox whole_part(const Pose *pose) {
    int width = pose->width, height = pose->height;
    if (pose->turn % (MOST_STEPS / 2) == 0)
        return (PixelBox){0, 0, width, height};
    if (pose->turn % (MOST_STEPS / 4) == 0)
        return pixel_box((width - height) / 2, (height - width) / 2, height, width);
    int reach = (int)sqrtf((float)width * (float)width + (float)height * (float)height) + 3;
    int across = (reach - width) / 2, down = (reach - height) / 2;
    return (PixelBox){-across, -down, width + across, height + down};
}

static bool too_large(PixelBox part, int64_t zoom) {
    int64_t width = pixel_box_width(part) * zoom, height = pixel_box_height(part) * zoom;
    return width > LONGEST_SIDE || height > LONGEST_SIDE || width * height > MOST_PIXELS;
}

// One image on its way to the blit list.
typedef struct {
    Images *images;
    Image *image;
    Pose pose;
    PixelPoint corner; // the top left one on the screen, before it is turned
    Pixel fade;
} Placing;

static void paint_pose(BlitList *blits, Placing *placing) {
    Pose *pose = &placing->pose;
    PixelPoint at = placing->corner;
    pose->part = whole_part(pose);
    PixelBox in_view = pixel_box_common(pose->part, pixel_box_moved(blits->clip, -at.x, -at.y));
    if (pixel_box_empty(in_view))
        return;
    Hash key = pose_key(placing->image, pose);
    if (too_large(pose->part, blits->grid.zoom)) {
        pose->part = in_view;
        key = hash_bytes(key, &in_view, sizeof in_view);
    }
    BitmapId bitmap = bitmap_cache_find(&blits->cache, key);
    if (!bitmap)
        bitmap = bitmap_cache_add(
            &blits->cache, key, make_bitmap(images_pixels(placing->images, placing->image), pose));
    blit_bitmap(blits, bitmap, at.x + pose->part.left, at.y + pose->part.top, placing->fade);
}

// One row that is stretched, as a pipe's is, needs only one bitmap whatever its length.
static void paint_shaft(BlitList *blits, Placing *placing) {
    PixelBox clip = blits->clip;
    PixelPoint *at = &placing->corner;
    blits->clip =
        pixel_box_common(clip, pixel_box(at->x, at->y, placing->pose.width, placing->pose.height));
    placing->pose.height = SHAFT_ROWS;
    at->y = blits->clip.top / SHAFT_ROWS * SHAFT_ROWS;
    for (; at->y < blits->clip.bottom; at->y += SHAFT_ROWS)
        paint_pose(blits, placing);
    blits->clip = clip;
}

static Pose pose_of(const ImageShape *shape, Rect area, bool pixelated) {
    Pose pose = {.source = shape->source,
                 .width = pixels_to_cover(area.width),
                 .height = pixels_to_cover(area.height),
                 .tint = shape->tint | 0xFFU,
                 .clear = shape->clear,
                 .flip_x = shape->flip_x,
                 .flip_y = shape->flip_y,
                 .pixelated = pixelated};
    if (shape->angle != 0)
        pose.turn = nearest_turn(shape->angle, int_max(pose.width, pose.height));
    return pose;
}

void sprites_paint(Images *images, BlitList *blits, const ImageShape *shape) {
    Image *image = images_get(images, shape->image);
    Rect area = blit_list_rect(blits, shape->area);
    if (!image || !(area.width > 0 && area.height > 0))
        return;
    Placing placing = {.images = images,
                       .image = image,
                       .pose = pose_of(shape, area, blits->view.pixelated),
                       .corner = {nearest_pixel(area.x), nearest_pixel(area.y)},
                       .fade = blit_list_pixel(blits, shape->tint | 0xFFFFFF00U)};
    if (shape->source.height <= 1 && placing.pose.turn == 0)
        paint_shaft(blits, &placing);
    else
        paint_pose(blits, &placing);
}
