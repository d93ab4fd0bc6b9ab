// A field of saturation and value, and a bar of hues.
#pragma once

#include "draw/color.h"
#include "draw/ui/ui.h"

// `hsv` is kept from pass to pass, because a grey does not say what hue was chosen. The colour's
// alpha stays as it is. True when the user has changed it.
bool ui_color_picker(Ui *ui, Rect area, const char *id, Hsv *hsv, Color *color);
