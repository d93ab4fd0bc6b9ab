#include "sim/scenery.h"

#include "base/maths.h"

#define FAR 1e6

static const Field SPRITE[] = {
    FIELD(Sprite, frames, .min = 1, .max = 4096),
    FIELD(Sprite, columns, .min = 1, .max = 4096),
    FIELD(Sprite, margin, .max = 4096),
    FIELD(Sprite, spacing, .max = 4096),
    FIELD(Sprite, fps, .max = 1000),
    {"size", .type = FIELD_PAIR, .offset = offsetof(Sprite, width), .max = FAR},
};

static const Field LAYER[] = {
    FIELD(Layer, image, .type = FIELD_IMAGE),
    FIELD(Layer, color, .type = FIELD_COLOR),
    FIELD(Layer, bottom_color, .type = FIELD_COLOR),
    {"y", .offset = offsetof(Layer, margin), .min = -FAR, .max = FAR},
    {"bottom", .offset = offsetof(Layer, margin), .min = -FAR, .max = FAR},
    FIELD(Layer, height, .max = FAR),
    FIELD(Layer, parallax, .min = -1000, .max = 1000),
    FIELD(Layer, speed, .min = -FAR, .max = FAR),
    FIELD(Layer, visible, .type = FIELD_FLAG),
};

static const Field BURST[] = {
    FIELD(BurstStyle, count, .max = 1000),
    FIELD(BurstStyle, speed, .min = -FAR, .max = FAR),
    FIELD(BurstStyle, direction, .type = FIELD_NUMBER),
    FIELD(BurstStyle, spread, .type = FIELD_NUMBER),
    FIELD(BurstStyle, gravity, .min = -FAR, .max = FAR),
    FIELD(BurstStyle, size, .max = 1e4),
    FIELD(BurstStyle, spin, .type = FIELD_NUMBER),
    FIELD(BurstStyle, life_ms, .min = 1, .max = FAR),
    FIELD(BurstStyle, scrolls, .min = -1000, .max = 1000),
    FIELD(BurstStyle, sprite, .type = FIELD_IMAGE),
    FIELD(BurstStyle, color, .type = FIELD_COLOR),
};

const FieldTable SPRITE_FIELDS = FIELD_TABLE("a sprite", SPRITE);
const FieldTable LAYER_FIELDS = FIELD_TABLE("a layer", LAYER);
const FieldTable BURST_FIELDS = FIELD_TABLE("a burst", BURST);

const Layer LAYER_DEFAULTS = {.color = COLOR_WHITE, .visible = true};
const BurstStyle BURST_DEFAULTS = {
    .count = 12, .speed = 3, .spread = 2 * PI, .size = 8, .life_ms = 500, .color = COLOR_WHITE};

int sprite_columns(const Sprite *sprite) {
    return (int)(sprite->columns > 0 ? sprite->columns : sprite->frames);
}

Vector sprite_frame_size(const Sprite *sprite, Vector sheet) {
    int columns = sprite_columns(sprite), rows = ((int)sprite->frames + columns - 1) / columns;
    double beside = sprite->spacing - 2 * sprite->margin;
    return (Vector){(sheet.x + beside) / columns - sprite->spacing,
                    (sheet.y + beside) / rows - sprite->spacing};
}

Sprite sprite_of(AssetId image) {
    return (Sprite){.image = image, .frames = 1, .fps = 10};
}
