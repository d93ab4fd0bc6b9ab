// Which part of an image a sprite shows.
#include "base/maths.h"
#include "draw/scene/scene.h"

#include <math.h>

Sprite scene_sprite(const Rules *rules, AssetId image) {
    for (size_t i = 0; i < rules->sprites.count; i++)
        if (rules->sprites.items[i].image == image)
            return rules->sprites.items[i];
    return sprite_of(image);
}

Rect scene_sprite_frame(const Sprite *sprite, const Metrics *metrics, double frame,
                        double seconds) {
    if (!sprite->image)
        return (Rect){0};
    Point sheet = metrics->image_size(metrics->context, sprite->image);
    Vector size = sprite_frame_size(sprite, (Vector){sheet.x, sheet.y});
    if (size.x <= 0 || size.y <= 0)
        return (Rect){0};
    int frames = (int)sprite->frames, columns = sprite_columns(sprite);
    int index = (int)fmod(frame >= 1 ? frame - 1 : greater(seconds, 0) * sprite->fps, frames);
    int column = index % columns, row = index / columns;
    return (Rect){(float)(sprite->margin + column * (size.x + sprite->spacing)),
                  (float)(sprite->margin + row * (size.y + sprite->spacing)), (float)size.x,
                  (float)size.y};
}
