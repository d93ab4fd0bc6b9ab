// Presentation mode fills the screen with large, bright type, and ignores the keys that a
// presenter's clicker sends besides Page Up and Page Down.
#include "studio/lesson/presenting.h"

// Type grows with the window, so that every screen shows as much as this many points do.
#define POINTS_HIGH 548.0F
#define POINTS_WIDE 730.0F

typedef struct {
    bool on, was_full_screen;
    const Theme *usual;
    Theme theme;
} Presenting;

bool presenting_is_on(const Studio *studio) {
    return ((const Presenting *)studio_state(studio, &tool_present))->on;
}

static void fit_type(Studio *studio, void *state, double seconds) {
    (void)seconds;
    Presenting *presenting = state;
    if (!presenting->on)
        return;
    WindowState window = studio_window(studio);
    float zoom = fminf(window.height / POINTS_HIGH, window.width / POINTS_WIDE) / window.scale;
    presenting->theme.zoom = fmaxf(zoom, 1);
}

void presenting_toggle(Studio *studio) {
    Presenting *presenting = studio_state(studio, &tool_present);
    const Host *host = studio->host;
    if (!presenting->on)
        *presenting = (Presenting){false, studio_window(studio).full_screen, studio->ui.theme,
                                   THEME_PROJECTOR};
    presenting->on = !presenting->on;
    studio->ui.theme = presenting->on ? &presenting->theme : presenting->usual;
    host->set_full_screen(host->context, presenting->on || presenting->was_full_screen);
}

static void toggle(Studio *studio, void *state) {
    (void)state;
    presenting_toggle(studio);
}

static bool is_on(Studio *studio, void *state) {
    (void)state;
    return presenting_is_on(studio);
}

static bool ignore_stray_keys(Studio *studio, void *state, const UiEvent *event) {
    static const char *const STRAYS[] = {"f5", "shift+f5", "escape", "."};
    for (size_t i = 0; is_on(studio, state) && i < COUNT_OF(STRAYS); i++)
        if (event_is_key(event, STRAYS[i]))
            return true;
    return false;
}

static const ToolKey KEYS[] = {
    {"f6", "Presentation mode", toggle, ICON_SCREEN, .lit = is_on, .anytime = true},
    {0},
};

const Tool tool_present = {
    .order = -100,
    .state_size = sizeof(Presenting),
    .keys = KEYS,
    .event = ignore_stray_keys,
    .update = fit_type,
};
