// Sets a line of text. It is cut into words and single digits, each a stamp of its own, so a number
// that changes on every frame needs nothing new.
#pragma once

#include "platform/render/blit_list.h"
#include "platform/text/fonts.h"

typedef struct {
    Piece piece;
    Hash key;
    float advance; // in ems
    uint8_t flow;
} Word;

// Zeroed, it is ready.
typedef struct {
    Fonts *fonts;
    ARRAY(Word) words; // of the line in hand, from left to right
} Lettering;

float lettering_width(Lettering *lettering, Stamps *stamps, const char *text, size_t length,
                      TextStyle style);
void lettering_paint(Lettering *lettering, Sheet *sheet, const char *text, Point at,
                     TextStyle style);
void lettering_free(Lettering *lettering);
