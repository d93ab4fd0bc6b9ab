#include "platform/render/desktop.h"

#include "base/maths.h"
#include "base/text.h"

#include <SDL.h>

enum { USUAL_DPI = 96 };

bool desktop_is(const char *driver) {
    return string_equal(SDL_GetCurrentVideoDriver(), driver);
}

static bool load(void *library, const char *name, void *function) {
    void *address = library ? SDL_LoadFunction(library, name) : NULL;
    memcpy(function, &address, sizeof address);
    return address;
}

// Desktops on X11 give their scale as this resource, which SDL does not read. 0 if it is not set.
static double xft_dpi(void) {
    void *xlib = SDL_LoadObject("libX11.so.6"), *(*open)(const char *), *connection = NULL;
    char *(*get)(void *, const char *, const char *);
    int (*close)(void *);
    double dpi = 0;
    if (load(xlib, "XOpenDisplay", &open) && load(xlib, "XGetDefault", &get) &&
        load(xlib, "XCloseDisplay", &close) && (connection = open(NULL))) {
        const char *resource = get(connection, "Xft", "dpi");
        dpi = resource ? SDL_atof(resource) : 0;
        close(connection);
    }
    SDL_UnloadObject(xlib);
    return dpi;
}

// Wayland and macOS scale by themselves. X11 reports the monitor's own density, which is a hint.
static double own_scale(void) {
    double chosen = desktop_is("x11") ? xft_dpi() : 0;
    float reported = USUAL_DPI;
    if (chosen > 0)
        return chosen / USUAL_DPI;
    if (desktop_is("x11") || desktop_is("windows"))
        SDL_GetDisplayDPI(0, NULL, &reported, NULL);
    return desktop_is("x11") ? floor(2.0 * reported / USUAL_DPI) / 2 : reported / USUAL_DPI;
}

static const char *given_scale(void) {
    const char *given = SDL_getenv("PIPIT_SCALE");
    return given && *given ? given : NULL;
}

bool desktop_magnification(float *magnification, Error *error) {
    const char *given = given_scale();
    double scale = given ? 0 : clamp(own_scale(), 1, 4);
    if (given && (!number_parse(given, &scale) || scale < 0.5 || scale > 4))
        return FAIL_VALUE(error, "PIPIT_SCALE: \"%s\" is not a number from 0.5 to 4", given);
    *magnification = (float)scale;
    return true;
}

bool desktop_allows_zoom(void) {
    return !given_scale() && !desktop_is("dummy") && !desktop_is("offscreen");
}

bool desktop_pins_windows(void) {
    return desktop_is("wayland");
}
