// Sets a line of text. It is cut into words and single digits, each a bitmap of its own, so a
// number that changes on every frame needs nothing new.
#pragma once

#include "platform/render/blit_list.h"
#include "platform/text/fonts.h"
#include "platform/text/text_order.h"

typedef struct {
    Piece piece;
    Hash key;
    float advance; // in ems
} Word;

// Zeroed, it is ready.
typedef struct {
    Fonts *fonts;
    TextOrder order;
    ARRAY(Word) words; // of the line in hand, from left to right
} TextLayout;

// As fonts_own. The functions below take what it gives for the style's font.
Font *text_layout_font(TextLayout *text_layout, const Asset *asset, Fault *fault);
float text_layout_width(TextLayout *text_layout, BitmapCache *cache, const char *text,
                        size_t length, TextStyle style, Font *own);
void text_layout_paint(TextLayout *text_layout, BlitList *blits, const char *text, Point at,
                       TextStyle style, Font *own);
void text_layout_free(TextLayout *text_layout);
