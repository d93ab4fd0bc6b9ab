// Draws a history again, and writes the game's part of it as a GIF that loops.
#pragma once

#include "base/error.h"
#include "platform/capture/frame_history.h"
#include "platform/render/pixels.h"

typedef struct {
    void *context;
    // The frame's area at that size, row after row, or NULL.
    const Pixel *(*draw)(void *context, const PastFrame *frame, PixelPoint size);
} FrameRenderer;

typedef struct GifEncoder GifEncoder;

// The history must be left alone until the encoder is finished.
GifEncoder *gif_begin(const FrameHistory *history, FrameRenderer renderer, const char *path,
                      Error *error);
// Works on one frame. False if there was nothing left to do.
bool gif_step(GifEncoder *encoder);
// Takes the steps that are left, and frees the encoder.
bool gif_finish(GifEncoder *encoder, Error *error);
