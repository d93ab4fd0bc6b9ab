// The colours and the size of the studio's own drawing.
#pragma once

#include "sim/types.h"

enum { THEME_SERIES = 7 };

typedef struct {
    float zoom;       // on top of the display's own scale
    Color background; // around the game
    Color surface;    // panels and strips
    Color well;       // sunk into a surface: fields and plots
    Color control, hover, line;
    Color text, muted;
    Color accent, on_accent;
    Color changed; // differs from the file
    Color good, danger;
    Color series[THEME_SERIES]; // which colour-blind eyes can tell apart
} Theme;

extern const Theme THEME_DARK;
extern const Theme THEME_PAPER;     // for plots saved as pictures
extern const Theme THEME_PROJECTOR; // large, with the most contrast

static inline Color theme_series(const Theme *theme, size_t index) {
    return theme->series[index % THEME_SERIES];
}
