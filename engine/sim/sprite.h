// How to read an image as frames, and the animations that are made of them.
#pragma once

#include "base/memory.h"
#include "sim/field.h"

enum { MAX_FRAMES = 4096 };

// A frame that has a place of its own in the image.
typedef struct {
    Vector corner, size;
    Vector offset; // what was trimmed from its left and top
    Vector whole;  // its size before it was trimmed
    double ms;
} PackedFrame;

// A hash of the name, so it means the same after a reload. 0 is none.
typedef Hash AnimationId;

typedef struct {
    int frame;       // from 0
    double until_ms; // from the start of the animation
} AnimationStep;

typedef struct {
    Name name;
    AnimationId id;
    ARRAY(AnimationStep) steps; // never empty
    double repeats;             // 0 goes on for ever
} Animation;

typedef struct {
    AssetId image;
    double frames, columns; // no columns means one row
    double margin, spacing; // round the frames and between them, in the image's pixels
    double fps;
    double width, height;                // as drawn; 0 is the size of the body
    ARRAY(PackedFrame) packed;           // one for each frame, or else they lie in a grid
    Animation all;                       // of the packed frames, in order
    INDEXED_ARRAY(Animation) animations; // by id
} Sprite;

extern const FieldTable SPRITE_FIELDS;

// One still frame, until more is said.
Sprite sprite_of(AssetId image);
int sprite_columns(const Sprite *sprite);
// Of one frame of the grid, in an image of the size `sheet`.
Vector sprite_frame_size(const Sprite *sprite, Vector sheet);

AnimationId animation_id(const char *name);
// NULL if it has none such.
const Animation *sprite_animation(const Sprite *sprite, AnimationId id);
// The frame that shows after `seconds`, from 0. Without that animation, all of them play.
int sprite_frame_at(const Sprite *sprite, AnimationId id, double seconds);
// Whether it has played as often as it repeats, or once if it goes on for ever.
bool animation_is_done(const Animation *animation, double seconds);
