// Finds a font that has a character, and measures and draws with it. Each is opened when it is
// first needed, and the system's fonts are not searched until a packaged face falls short.
#pragma once

#include "files/assets.h"
#include "platform/fault.h"
#include "platform/render/bitmap_cache.h"

typedef struct Fonts Fonts;
typedef struct Font Font;

// Text in one font and one script, which is shaped as a whole.
typedef struct {
    Font *font;
    const char *script; // its ISO 15924 code
    bool right_to_left;
    const char *text;
    size_t length;
} Piece;

Fonts *fonts_open(void);
void fonts_close(Fonts *fonts);
// A game's own font. NULL if its file is missing or broken; a broken one raises the fault, once.
Font *fonts_own(Fonts *fonts, const Asset *asset, Fault *fault);
bool font_has(const Font *font, uint32_t character);
// Differs for each font, and for each version of a game's own.
Hash font_identity(const Font *font);
// The face's own font if no font has the character, and NULL if the system has no fonts at all.
Font *fonts_for(Fonts *fonts, Face face, uint32_t character);

// These two are in ems.
float font_cap_height(const Font *font);
float piece_advance(const Piece *piece);

// A mask, grown by `outline` pixels on every side, or NULL. Its baseline starts at `origin`.
pixman_image_t *piece_draw(const Piece *piece, float size, int outline, PixelPoint *origin);
