// What the desktop wants of a window's size.
#pragma once

#include "base/error.h"

// How much larger everything should be, where the system leaves that to the program. PIPIT_SCALE
// overrides it. Video must have been started.
bool desktop_magnification(float *magnification, Error *error);
// Whether a small game may be shown larger: there is a screen, and PIPIT_SCALE has not said how
// large.
bool desktop_allows_zoom(void);
// A Wayland window neither knows where it is nor can move, so by growing it may leave the screen.
bool desktop_pins_windows(void);
bool desktop_is(const char *driver);
