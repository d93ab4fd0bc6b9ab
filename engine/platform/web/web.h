// Pipit in a page. The browser draws, decodes and keeps time, and calls the functions of
// exports.h. The files are in memory, where the page puts them.
#pragma once

#include "platform/capture/gif.h"
#include "platform/web/exports.h"
#include "studio/shell/tool.h"

// A GIF that is made a little at a time, between the game's frames.
typedef struct {
    GifEncoder *encoder; // NULL if none is being made
    FrameHistory history;
    ARRAY(Pixel) pixels;
} GifJob;

typedef struct {
    Session *session; // NULL while no game is open
    Studio *studio;
    WindowState window;
    bool stale; // the canvas must be drawn even if the studio has not changed
    Text clipboard;

    uint64_t game;            // the SessionStatus.games, plus 1, whose assets the page has
    uint32_t assets_version;  // likewise
    ARRAY(uint32_t) versions; // of each of those assets

    DrawList picture; // borrowed: the last list, without the notices on top
    FrameHistory history;
    double undrawn_seconds;
    GifJob gif;
    bool wants_screenshot, wants_gif;
} Web;

// A page has one.
extern Web web;

// web_host.c

extern const Host WEB_HOST;
// Gives the page the images and sounds that are new or have changed.
void web_follow_assets(void);

// web_paint.c

// The `part` of the list's pixels is scaled to fit. False if the first `own` commands were too much
// to draw, so that some were left out.
bool web_paint(const DrawList *list, size_t own, Rect part, PixelPoint size, bool on_screen);

// web_capture.c

void web_capture(void);
void web_capture_reset(void);

// web_answer.c

// NULL if it is `done`, and otherwise the error's text.
const char *web_outcome(bool done, const Error *error);
// Changes whenever web_describe would.
Hash web_description_version(void);
