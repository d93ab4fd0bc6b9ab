// The window, and whichever renderer suits the machine. PIPIT_RENDERER=gpu or software forces one,
// and PIPIT_SCALE sets the size of everything where the system does not.
#pragma once

#include "base/error.h"
#include "platform/render/canvas.h"
#include "platform/render/gpu/gpu.h"

typedef struct {
    SDL_Window *window;
    Gpu *gpu; // NULL if the canvas draws
    Canvas canvas;
    SDL_Surface *go_between; // for a screen whose pixels are not of the canvas's kind
    float magnification;     // what the system does not apply for us
    Point screen;            // in points; zero if games keep their own size
    bool revealed;
} Display;

// The window is hidden until the first frame is shown. Its size is in points. Close it even if this
// fails.
bool display_open(Display *display, Point size, bool vsync, Error *error);
void display_close(Display *display);

// In pixels.
PixelPoint display_size(const Display *display);
// Pixels to one of the units in which SDL gives the window's size and the mouse's position.
float display_density(const Display *display);
// In pixels. The window stays on the screen, and a maximised one is left alone.
void display_resize(Display *display, Point size);
// A window that will not be able to grow later takes that much room at once, in points.
void display_make_room(Display *display, float beside, Point least);
double display_refresh_seconds(const Display *display);
bool display_full_screen(const Display *display);
bool display_minimised(const Display *display);

// The list is in the display's pixels.
void display_show(Display *display, Painter *painter, const DrawList *list);
// The system has lost what the window showed, or with `textures` what the GPU held too.
void display_forget(Display *display, bool textures);
