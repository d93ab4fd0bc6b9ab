// What is only for show. None of it is hashed, and each moving part is a function of the tick, so
// it rewinds with the world and costs nothing in a run that nobody watches.
#pragma once

#include "sim/sprite.h"

typedef enum { PLANE_BACK, PLANE_OVER_PIPES, PLANE_OVER_BODIES } Plane;

// A band across the screen: an image that repeats sideways, or else a colour or a gradient.
typedef struct {
    Name name;
    AssetId image;
    Color color, bottom_color; // no bottom colour means no gradient
    double margin;             // from the top of the screen, or `from_bottom`
    double height;             // 0 is the rest of the screen
    double parallax;           // its share of the world's scrolling
    double speed;              // pixels a tick, whether or not the world scrolls
    Plane plane;
    bool from_bottom, visible;
} Layer;

typedef struct {
    double count, speed, direction, spread, gravity;
    double size, spin, life_ms, scrolls;
    AssetId sprite;
    Color color;
    bool additive;
} BurstStyle;

// A puff of particles.
typedef struct {
    BurstStyle style;
    Vector from;
    Tick born;
    double scroll_at_birth;
} Burst;

typedef struct {
    double volume, pitch, pan;
} Voicing;

typedef struct {
    double strength, ms;
} Rumble;

typedef struct {
    AssetId sound; // 0 is silence
    double volume;
} Tune;

enum { MAX_BURSTS = 32 };

typedef struct {
    Burst bursts[MAX_BURSTS]; // the newest takes the place of the oldest
    size_t burst_count;
    double shake_pixels;
    Tick shake_from, shake_until;
    Tune music, fading_music; // the second is what was heard at `fade_from`
    Tick fade_from, fade_until;
    bool music_changed; // by play, so that what the script declared no longer counts
} Scenery;

extern const FieldTable LAYER_FIELDS, BURST_FIELDS;
extern const Layer LAYER_DEFAULTS;
extern const BurstStyle BURST_DEFAULTS;

// What is heard at a tick. One track fades out before the next fades in.
Tune scenery_music(const Scenery *scenery, Tick tick);
// Changes the music over that many ticks.
void scenery_fade_music(Scenery *scenery, Tune music, Tick now, Tick length);
