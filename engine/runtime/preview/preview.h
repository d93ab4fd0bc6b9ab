// A preview that may take many frames. It runs for a while in each, and is kept between them as a
// snapshot, so the window stays responsive however slow the game's ticks are.
#pragma once

#include "runtime/session/session.h"

// What a frame can spare for one.
#define PREVIEW_SLICE_SECONDS 0.008

// Zeroed, or once it has ended or been stopped, it starts from the tick that the session shows.
typedef struct {
    Snapshot reached;
    bool under_way;
    double spent; // seconds, since it started
} Preview;

// Does about one tick's work. False once there is no more.
typedef bool PreviewStep(void *context, Game *game);

// Takes steps for about `seconds`, and at least one. True if it has ended.
bool preview_run(Preview *preview, Session *session, double seconds, PreviewStep *step,
                 void *context);
// Also call it when the session switches to another game.
void preview_stop(Preview *preview);
