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
    int frames = (int)sprite->frames;
    int columns = sprite->columns > 0 ? (int)sprite->columns : frames;
    int rows = (frames + columns - 1) / columns;
    int index = (int)fmod(frame >= 1 ? frame - 1 : greater(seconds, 0) * sprite->fps, frames);
    int column = index % columns, row = index / columns;
    float width = sheet.x / (float)columns, height = sheet.y / (float)rows;
    return (Rect){(float)column * width, (float)row * height, width, height};
}
