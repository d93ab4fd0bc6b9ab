#include "platform/render/sprites.h"

#include "platform/render/pose.h"

// Of a bitmap that would be larger, only the part in view is made.
enum { LONGEST_SIDE = 4096, MOST_PIXELS = 4 << 20 };
// Making more pixels than this, or averaging more, takes a good part of a frame.
enum { MANY_PIXELS = 1 << 20 };
enum { SHAFT_ROWS = 64 };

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

// An image that is turned or very large may need a new bitmap in every frame. If it is also shown
// small, it is halved once, and those are made from the copy.
static pixman_image_t *draw_pose(BitmapCache *cache, const Placing *placing) {
    Pose pose = placing->pose;
    PixelPoint halvings = {pose_halvings(pose.source.width, pose.width),
                           pose_halvings(pose.source.height, pose.height)};
    if (pose.pixelated || halvings.x + halvings.y == 0 ||
        !(pose.soft_edges || pose.source.width * pose.source.height > MANY_PIXELS))
        return pose_draw(images_pixels(placing->images, placing->image), &pose);
    Pose plain = pose_plain(pose.source, pose.clear, halvings);
    Hash key = ~pose_key(placing->image, &plain);
    BitmapId halved = bitmap_cache_find(cache, key);
    if (!halved)
        halved = bitmap_cache_add(
            cache, key, pose_draw(images_pixels(placing->images, placing->image), &plain));
    pose.source = pose_locate(&plain, pose.source);
    pose.clear = 0;
    return pose_draw(bitmap_cache_get(cache, halved)->image, &pose);
}

static bool is_large_and_slanted(const Pose *pose) {
    return pose->soft_edges &&
           pixel_box_width(pose->part) * pixel_box_height(pose->part) > MANY_PIXELS;
}

// A large slanted image is first made only where it is in view, in case it is spinning. It is made
// whole once another part of the same pose is wanted.
static bool makes_part(BitmapCache *cache, Hash whole_key, Hash part_key) {
    if (bitmap_cache_find(cache, whole_key))
        return false;
    if (bitmap_cache_find(cache, whole_key + 1))
        return bitmap_cache_find(cache, part_key);
    return bitmap_cache_add(cache, whole_key + 1, NULL);
}

static void paint_pose(BlitList *blits, Placing *placing) {
    Pose *pose = &placing->pose;
    PixelPoint at = placing->corner;
    pose->part = pose_extent(pose);
    PixelBox in_view = pixel_box_common(pose->part, pixel_box_moved(blits->clip, -at.x, -at.y));
    if (pixel_box_empty(in_view))
        return;
    Hash key = pose_key(placing->image, pose);
    bool large = too_large(pose->part, blits->grid.zoom);
    if (large || is_large_and_slanted(pose)) {
        Hash part_key = hash_bytes(key, &in_view, sizeof in_view);
        if (large || makes_part(&blits->cache, key, part_key)) {
            pose->part = in_view;
            key = part_key;
        }
    }
    BitmapId bitmap = bitmap_cache_find(&blits->cache, key);
    if (!bitmap)
        bitmap = bitmap_cache_add(&blits->cache, key, draw_pose(&blits->cache, placing));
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
        pose.turn = pose_turn(shape->angle, int_max(pose.width, pose.height));
    pose.soft_edges = pose.turn % QUARTER_TURN != 0;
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
