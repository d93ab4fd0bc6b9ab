// Sets a line of text. It is cut into words and single digits, each a bitmap of its own, so a
// number that changes on every frame needs nothing new.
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
} TextLayout;

float text_layout_width(TextLayout *text_layout, BitmapCache *cache, const char *text,
                        size_t length, TextStyle style);
void text_layout_paint(TextLayout *text_layout, BlitList *blits, const char *text, Point at,
                       TextStyle style);
void text_layout_free(TextLayout *text_layout);
