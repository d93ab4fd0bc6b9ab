#include "sim/sprite.h"

#include "base/maths.h"

#include <math.h>

// A frame that ends on a tick must not be kept by a rounding error.
#define SLACK_MS 1e-6

static const Field SPRITE[] = {
    FIELD(Sprite, frames, .min = 1, .max = MAX_FRAMES),
    FIELD(Sprite, columns, .min = 1, .max = MAX_FRAMES),
    FIELD(Sprite, margin, .max = 4096),
    FIELD(Sprite, spacing, .max = 4096),
    FIELD(Sprite, fps, .max = 1000),
    {"size", .type = FIELD_PAIR, .offset = offsetof(Sprite, width), .max = 1e6},
};

const FieldTable SPRITE_FIELDS = FIELD_TABLE("a sprite", SPRITE);

Sprite sprite_of(AssetId image) {
    return (Sprite){.image = image, .frames = 1, .fps = 10};
}

int sprite_columns(const Sprite *sprite) {
    return (int)(sprite->columns > 0 ? sprite->columns : sprite->frames);
}

Vector sprite_frame_size(const Sprite *sprite, Vector sheet) {
    int columns = sprite_columns(sprite), rows = ((int)sprite->frames + columns - 1) / columns;
    double beside = sprite->spacing - 2 * sprite->margin;
    return (Vector){(sheet.x + beside) / columns - sprite->spacing,
                    (sheet.y + beside) / rows - sprite->spacing};
}

AnimationId animation_id(const char *name) {
    return hash_string(HASH_START, name) | 1U;
}

const Animation *sprite_animation(const Sprite *sprite, AnimationId id) {
    size_t index = hash_index_find(&sprite->animations.index, id);
    return index == NOT_FOUND ? NULL : &sprite->animations.items[index];
}

static const AnimationStep *last_step(const Animation *animation) {
    return &animation->steps.items[animation->steps.count - 1];
}

bool animation_is_done(const Animation *animation, double seconds) {
    return seconds * 1000 + SLACK_MS >=
           last_step(animation)->until_ms * greater(animation->repeats, 1);
}

static int frame_of(const Animation *animation, double seconds) {
    const AnimationStep *step = animation->steps.items, *last = last_step(animation);
    if (animation->repeats > 0 && animation_is_done(animation, seconds))
        return last->frame;
    double ms = fmod(seconds * 1000 + SLACK_MS, last->until_ms);
    while (step < last) {
        const AnimationStep *middle = step + (last - step) / 2;
        if (middle->until_ms <= ms)
            step = middle + 1;
        else
            last = middle;
    }
    return step->frame;
}

int sprite_frame_at(const Sprite *sprite, AnimationId id, double seconds) {
    const Animation *animation = sprite_animation(sprite, id);
    seconds = greater(seconds, 0);
    if (animation || sprite->packed.count)
        return frame_of(animation ? animation : &sprite->all, seconds);
    return (int)fmod(seconds * sprite->fps, (int)sprite->frames);
}
