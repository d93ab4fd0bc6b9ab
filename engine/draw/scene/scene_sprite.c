// Which part of an image a sprite shows.
#include "draw/rect.h"
#include "draw/scene/scene.h"

#include <math.h>

Sprite scene_sprite(const Rules *rules, AssetId image) {
    const Sprite *declared = rules_sprite(rules, image);
    return declared ? *declared : sprite_of(image);
}

int scene_sprite_index(const Sprite *sprite, double frame, AnimationId animation, double seconds) {
    return frame >= 1 ? (int)(frame - 1) % (int)sprite->frames
                      : sprite_frame_at(sprite, animation, seconds);
}

static Rect rect_of(Vector corner, Vector size) {
    return (Rect){(float)corner.x, (float)corner.y, (float)size.x, (float)size.y};
}

Rect scene_sprite_source(const Sprite *sprite, const Metrics *metrics, int index) {
    if (!sprite->image)
        return (Rect){0};
    if (sprite->packed.count)
        return rect_of(sprite->packed.items[index].corner, sprite->packed.items[index].size);
    Point sheet = metrics->image_size(metrics->context, sprite->image);
    Vector size = sprite_frame_size(sprite, (Vector){sheet.x, sheet.y});
    if (size.x <= 0 || size.y <= 0)
        return (Rect){0};
    int column = index % sprite_columns(sprite), row = index / sprite_columns(sprite);
    return rect_of((Vector){sprite->margin + column * (size.x + sprite->spacing),
                            sprite->margin + row * (size.y + sprite->spacing)},
                   size);
}

Rect scene_sprite_frame(const Sprite *sprite, const Metrics *metrics, double frame,
                        double seconds) {
    return scene_sprite_source(sprite, metrics, scene_sprite_index(sprite, frame, 0, seconds));
}

ImageShape scene_sprite_trim(const Sprite *sprite, int index, ImageShape shape) {
    if (!sprite->packed.count)
        return shape;
    const PackedFrame *frame = &sprite->packed.items[index];
    Vector scale = {shape.area.width / frame->whole.x, shape.area.height / frame->whole.y};
    Vector size = {frame->size.x * scale.x, frame->size.y * scale.y};
    Vector arm = {frame->offset.x * scale.x + (size.x - shape.area.width) / 2,
                  frame->offset.y * scale.y + (size.y - shape.area.height) / 2};
    arm = (Vector){shape.flip_x ? -arm.x : arm.x, shape.flip_y ? -arm.y : arm.y};
    double cosine = cosf(shape.angle), sine = sinf(shape.angle);
    Point centre = rect_centre(shape.area);
    shape.area = rect_of((Vector){centre.x + arm.x * cosine - arm.y * sine - size.x / 2,
                                  centre.y + arm.x * sine + arm.y * cosine - size.y / 2},
                         size);
    return shape;
}
