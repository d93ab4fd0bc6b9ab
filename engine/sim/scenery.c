#include "sim/scenery.h"

#include "base/maths.h"

#define FAR 1e6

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
    FIELD(BurstStyle, additive, .type = FIELD_FLAG),
};

const FieldTable LAYER_FIELDS = FIELD_TABLE("a layer", LAYER);
const FieldTable BURST_FIELDS = FIELD_TABLE("a burst", BURST);

const Layer LAYER_DEFAULTS = {.color = COLOR_WHITE, .visible = true};
const BurstStyle BURST_DEFAULTS = {
    .count = 12, .speed = 3, .spread = 2 * PI, .size = 8, .life_ms = 500, .color = COLOR_WHITE};

Tune scenery_music(const Scenery *scenery, Tick tick) {
    Tune old = scenery->fading_music, new = scenery->music;
    if (tick >= scenery->fade_until)
        return new;
    double share = greater((double)(tick - scenery->fade_from), 0) /
                   greater((double)(scenery->fade_until - scenery->fade_from), 1);
    if (!old.sound || !new.sound || old.sound == new.sound)
        return (Tune){new.sound ? new.sound : old.sound, lerp(old.volume, new.volume, share)};
    return share < 0.5 ? (Tune){old.sound, old.volume * (1 - 2 * share)}
                       : (Tune){new.sound, new.volume *(2 * share - 1)};
}

void scenery_fade_music(Scenery *scenery, Tune music, Tick now, Tick length) {
    if (music.sound == scenery->music.sound && music.volume == scenery->music.volume)
        return; // so it may be asked for in every tick
    scenery->fading_music = scenery_music(scenery, now);
    scenery->music = music;
    scenery->fade_from = now;
    scenery->fade_until = now + length;
}
