// What is only for show. None of it is hashed, and each moving part is a function of the tick, so
// it rewinds with the world and costs nothing in a run that nobody watches.
#pragma once

#include "sim/field.h"

// How to read an image as an animation.
typedef struct {
    AssetId image;
    double frames, columns; // no columns means one row
    double fps;
    double width, height; // as drawn; 0 is the size of the body
} Sprite;

// A band across the screen: an image that repeats sideways, or else a colour or a gradient.
typedef struct {
    Name name;
    AssetId image;
    Color color, bottom_color; // no bottom colour means no gradient
    double y, height;
    double parallax; // its share of the world's scrolling
    double speed;    // pixels a tick, whether or not the world scrolls
    bool front, visible;
} Layer;

// A puff of particles.
typedef struct {
    double x, y, count;
    double speed, direction, spread, gravity;
    double size, spin, life_ms, scrolls;
    AssetId sprite;
    Color color;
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
} Scenery;

extern const FieldTable SPRITE_FIELDS, LAYER_FIELDS, BURST_FIELDS;
