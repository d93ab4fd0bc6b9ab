// Breaking text into lines.
#pragma once

#include "draw/list.h"

// From one line to the next, as a share of the text's size.
#define LINE_SPACING 1.3F

typedef struct {
    const char *text;
    size_t length;
    bool leftward; // for the caller to fill in, from wrap_runs_leftward
} TextLine;

// Takes the next line that fits in `width`, and leaves `*rest` NULL after the last. Lines break at
// newlines and where Unicode allows it. A word that is too long is broken between letters.
TextLine wrap_line(const char **rest, const Metrics *metrics, TextStyle style, float width);
// Whether the line at `next` runs from right to left, as its paragraph's first letter decides. For
// the first line, the one `before` is zeroed.
bool wrap_runs_leftward(TextLine before, const char *next);
