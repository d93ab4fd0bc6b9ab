#include "draw/color.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

bool color_parse(const char *text, Color *color) {
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 4 && digits != 6 && digits != 8) || text[digits + 1] != '\0')
        return false;
    Color read = (Color)strtoul(text + 1, NULL, 16);
    if (digits <= 4) // each digit stands for two
        read = ((read & 0xF000U) << 12U | (read & 0xF00U) << 8U | (read & 0xF0U) << 4U |
                (read & 0xFU)) *
               0x11;
    *color = digits % 4 == 0 ? read : read << 8U | 0xFFU;
    return true;
}

Name color_text(Color color) {
    Name text;
    bool opaque = (color & 0xFFU) == 0xFF;
    string_format(text.text, sizeof text.text, "#%0*x", opaque ? 6 : 8,
                  (unsigned)(opaque ? color >> 8U : color));
    return text;
}

Hsv color_to_hsv(Color color) {
    float red = (float)(color >> 24U), green = (float)(color >> 16U & 0xFFU),
          blue = (float)(color >> 8U & 0xFFU);
    float most = fmaxf(red, fmaxf(green, blue)), range = most - fminf(red, fminf(green, blue));
    if (range == 0)
        return (Hsv){0, 0, most / 255};
    float sixths = most == red     ? (green - blue) / range + 6
                   : most == green ? (blue - red) / range + 2
                                   : (red - green) / range + 4;
    return (Hsv){fmodf(sixths, 6) / 6, range / most, most / 255};
}

// `offset` is how many sixths of a turn the channel's own hue lies from the others.
static Color channel(Hsv hsv, float offset) {
    float sixths = fmodf(offset + hsv.hue * 6, 6);
    float fade = fmaxf(0, fminf(fminf(sixths, 4 - sixths), 1));
    return (Color)lroundf(255 * hsv.value * (1 - hsv.saturation * fade));
}

Color color_from_hsv(Hsv hsv) {
    return channel(hsv, 5) << 24U | channel(hsv, 3) << 16U | channel(hsv, 1) << 8U | 0xFFU;
}
