// Breaking text into lines.
#pragma once

#include "draw/list.h"

// From one line to the next, as a share of the text's size.
#define LINE_SPACING 1.3F

typedef struct {
    const char *text;
    size_t length;
} TextLine;

// Takes the next line that fits in `width`, and leaves `*rest` NULL after the last. Lines break at
// newlines, at spaces and between Chinese or Japanese characters. A word that is too long sticks
// out.
TextLine wrap_line(const char **rest, const Metrics *metrics, TextStyle style, float width);
