#include "sim/scenery.h"

static const Field SPRITE[] = {
    FIELD(Sprite, frames, .min = 1, .max = 4096),
    FIELD(Sprite, columns, .min = 1, .max = 4096),
    FIELD(Sprite, fps, .max = 1000),
    {"size", FIELD_PAIR, offsetof(Sprite, width), 0, 0, 1e6, NULL},
};

static const Field LAYER[] = {
    FIELD(Layer, image, .type = FIELD_IMAGE),
    FIELD(Layer, color, .type = FIELD_COLOR),
    FIELD(Layer, bottom_color, .type = FIELD_COLOR),
    FIELD(Layer, y, .min = -1e6, .max = 1e6),
    FIELD(Layer, height, .max = 1e6),
    FIELD(Layer, parallax, .min = -1000, .max = 1000),
    FIELD(Layer, speed, .min = -1e6, .max = 1e6),
    FIELD(Layer, front, .type = FIELD_FLAG),
    FIELD(Layer, visible, .type = FIELD_FLAG),
};

static const Field BURST[] = {
    FIELD(Burst, x, .type = FIELD_NUMBER),
    FIELD(Burst, y, .type = FIELD_NUMBER),
    FIELD(Burst, count, .max = 1000),
    FIELD(Burst, speed, .type = FIELD_NUMBER),
    FIELD(Burst, direction, .type = FIELD_NUMBER),
    FIELD(Burst, spread, .type = FIELD_NUMBER),
    FIELD(Burst, gravity, .type = FIELD_NUMBER),
    FIELD(Burst, size, .max = 1e4),
    FIELD(Burst, spin, .type = FIELD_NUMBER),
    FIELD(Burst, life_ms, .min = 1, .max = 1e6),
    FIELD(Burst, scrolls, .type = FIELD_NUMBER),
    FIELD(Burst, sprite, .type = FIELD_IMAGE),
    FIELD(Burst, color, .type = FIELD_COLOR),
};

const FieldTable SPRITE_FIELDS = FIELD_TABLE("a sprite", SPRITE);
const FieldTable LAYER_FIELDS = FIELD_TABLE("a layer", LAYER);
const FieldTable BURST_FIELDS = FIELD_TABLE("a burst", BURST);
