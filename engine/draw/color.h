// Colours as text, and by hue, saturation and value.
#pragma once

#include "sim/types.h"

// "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa".
bool color_parse(const char *text, Color *color);
// With an alpha only if it is not opaque.
Name color_text(Color color);

typedef struct {
    float hue, saturation, value; // each from 0 to 1
} Hsv;

Hsv color_to_hsv(Color color);
// It is opaque.
Color color_from_hsv(Hsv hsv);
