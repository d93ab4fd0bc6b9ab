// What is only for show. None of it is hashed, and each moving part is a function of the tick, so
// it rewinds with the world and costs nothing in a run that nobody watches.
#pragma once

#include "sim/field.h"

// How to read an image as an animation.
typedef struct {
    AssetId image;
    double frames, columns; // no columns means one row
    double margin, spacing; // round the frames and between them, in the image's pixels
    double fps;
    double width, height; // as drawn; 0 is the size of the body
} Sprite;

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
} BurstStyle;

// A puff of particles.
typedef struct {
    BurstStyle style;
    Vector from;
    Tick born;
    double scroll_at_birth;
} Burst;

enum { MAX_BURSTS = 32 };

typedef struct {
    Burst bursts[MAX_BURSTS]; // the newest takes the place of the oldest
    size_t burst_count;
    double shake_pixels;
    Tick shake_from, shake_until;
    AssetId music;
    double music_volume;
    bool music_changed; // by play, so that what the script declared no longer counts
} Scenery;

extern const FieldTable SPRITE_FIELDS, LAYER_FIELDS, BURST_FIELDS;
extern const Layer LAYER_DEFAULTS;
extern const BurstStyle BURST_DEFAULTS;

int sprite_columns(const Sprite *sprite);
// Of one frame, in an image of the size `sheet`.
Vector sprite_frame_size(const Sprite *sprite, Vector sheet);
// One still frame, until more is said.
Sprite sprite_of(AssetId image);
