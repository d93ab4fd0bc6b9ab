// Everything that a running window owns, and the Host through which the studio reaches it.
#pragma once

#include "platform/audio/audio.h"
#include "platform/capture/frame_history.h"
#include "platform/render/display.h"
#include "platform/render/painter.h"
#include "studio/shell/studio.h"

typedef struct {
    Session *session;
    uint64_t game; // the SessionStatus.games that the images, sounds and history belong to
    Display display;
    Painter painter;
    Audio audio;
    FrameHistory history;
    Metrics metrics;
    double frame_seconds;
    bool wants_screenshot, wants_gif, wants_to_quit;
} Platform;

// The platform must not move afterwards.
Host platform_host(Platform *platform);
// Drops what belonged to another game, if the session has switched. Call it before using an
// AssetId.
void platform_follow_game(Platform *platform);
