#include "platform/text/fonts.h"

#include "base/file.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>

// SDL_ttf takes whole points, so at this resolution sizes go in quarters of a pixel.
enum { POINTS_A_PIXEL = 4, DOTS_AN_INCH = 72 / POINTS_A_PIXEL };
// Widths are measured once, at this size, so that they scale exactly.
enum { RULER_PIXELS = 512 };
enum { FACE_COUNT = FACE_MONO + 1, LONGEST_PIECE = 255 };

static const struct {
    const char *file, *debian_folder, *pattern;
} FACES[FACE_COUNT] = {
    [FACE_PLAIN] = {"Inter-Regular.otf", "opentype/inter", "Inter,sans\\-serif"},
    [FACE_BOLD] = {"Inter-SemiBold.otf", "opentype/inter", "Inter,sans\\-serif:demibold"},
    [FACE_DISPLAY] = {"Quicksand-Bold.ttf", "truetype/quicksand", "Quicksand,sans\\-serif:bold"},
    [FACE_MONO] = {"DejaVuSansMono.ttf", "truetype/dejavu", "monospace"},
};

struct Font {
    Path path;
    int index;
    TTF_Font *ruler, *pen; // two, because a change of size empties the cache of glyphs
    int pen_points;
    float cap_height;
};

struct Fonts {
    ARRAY(Font *) opened;
    struct {
        bool sought;
        Font *own;
        FcFontSet *others; // best first
    } faces[FACE_COUNT];
    FcConfig *config;
};

// Every thread's fonts belong to one FreeType library, which must open and close them one at a
// time.
static SDL_SpinLock library_lock;

Fonts *fonts_open(void) {
    SDL_AtomicLock(&library_lock);
    TTF_Init();
    SDL_AtomicUnlock(&library_lock);
    return NEW(Fonts);
}

void fonts_close(Fonts *fonts) {
    SDL_AtomicLock(&library_lock);
    for (size_t i = 0; i < fonts->opened.count; i++) {
        TTF_CloseFont(fonts->opened.items[i]->ruler);
        TTF_CloseFont(fonts->opened.items[i]->pen);
        memory_free(fonts->opened.items[i]);
    }
    TTF_Quit();
    SDL_AtomicUnlock(&library_lock);
    for (size_t i = 0; i < FACE_COUNT; i++)
        if (fonts->faces[i].others)
            FcFontSetDestroy(fonts->faces[i].others);
    if (fonts->config)
        FcConfigDestroy(fonts->config);
    ARRAY_FREE(&fonts->opened);
    memory_free(fonts);
}

static TTF_Font *open_sized(const Font *font, int hinting) {
    SDL_AtomicLock(&library_lock);
    TTF_Font *sized = TTF_OpenFontIndex(font->path.text, RULER_PIXELS, font->index);
    SDL_AtomicUnlock(&library_lock);
    if (sized)
        TTF_SetFontHinting(sized, hinting);
    return sized;
}

static Font *open_font(Fonts *fonts, const char *path, int index) {
    for (size_t i = 0; i < fonts->opened.count; i++) {
        Font *font = fonts->opened.items[i];
        if (font->index == index && string_equal(font->path.text, path))
            return font->pen ? font : NULL;
    }
    Font *font = *ARRAY_PUSH(&fonts->opened) = NEW(Font);
    *font = (Font){.path = path_format("%s", path), .index = index, .cap_height = 0.7F};
    font->ruler = open_sized(font, TTF_HINTING_NONE);
    font->pen = font->ruler ? open_sized(font, TTF_HINTING_LIGHT_SUBPIXEL) : NULL;
    int top = 0;
    if (font->pen && TTF_GlyphMetrics32(font->ruler, 'H', NULL, NULL, NULL, &top, NULL) == 0)
        font->cap_height = (float)top / RULER_PIXELS;
    return font->pen ? font : NULL;
}

static const FcFontSet *others_for(Fonts *fonts, Face face) {
    if (fonts->faces[face].others)
        return fonts->faces[face].others;
    if (!fonts->config)
        fonts->config = FcInitLoadConfigAndFonts();
    FcPattern *pattern = FcNameParse((const FcChar8 *)FACES[face].pattern);
    FcConfigSubstitute(fonts->config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result = FcResultMatch;
    FcFontSet *sorted = FcFontSort(fonts->config, pattern, FcFalse, NULL, &result);
    FcPatternDestroy(pattern);
    return fonts->faces[face].others = sorted ? sorted : FcFontSetCreate();
}

// Fonts of bitmaps, as colour emoji are, come in one size only.
static Font *open_if_it_has(Fonts *fonts, const FcPattern *found, uint32_t character) {
    FcCharSet *characters = NULL;
    FcChar8 *file = NULL;
    FcBool outline = FcFalse;
    int index = 0;
    if (FcPatternGetCharSet(found, FC_CHARSET, 0, &characters) != FcResultMatch ||
        !FcCharSetHasChar(characters, character))
        return NULL;
    FcPatternGetBool(found, FC_OUTLINE, 0, &outline);
    FcPatternGetString(found, FC_FILE, 0, &file);
    FcPatternGetInteger(found, FC_INDEX, 0, &index);
    return outline && file ? open_font(fonts, (const char *)file, index) : NULL;
}

static Font *fall_back(Fonts *fonts, Face face, uint32_t character) {
    const FcFontSet *others = others_for(fonts, face);
    Font *font = NULL;
    for (int i = 0; !font && i < others->nfont; i++)
        font = open_if_it_has(fonts, others->fonts[i], character);
    return font;
}

static Font *find_own(Fonts *fonts, Face face) {
    const Path places[] = {
        path_format("%s/fonts/%s", folder_of_program().text, FACES[face].file),
        path_format("/usr/share/fonts/%s/%s", FACES[face].debian_folder, FACES[face].file),
    };
    Font *font = NULL;
    for (size_t i = 0; !font && i < COUNT_OF(places); i++)
        font = open_font(fonts, places[i].text, 0);
    return font ? font : fall_back(fonts, face, 'a');
}

Font *fonts_for(Fonts *fonts, Face face, uint32_t character) {
    if (!fonts->faces[face].sought) {
        fonts->faces[face].sought = true;
        fonts->faces[face].own = find_own(fonts, face);
    }
    Font *own = fonts->faces[face].own;
    if (!own || character < 0x80 || TTF_GlyphIsProvided32(own->ruler, character))
        return own;
    Font *other = fall_back(fonts, face, character);
    return other ? other : own;
}

float font_cap_height(const Font *font) {
    return font->cap_height;
}

typedef struct {
    char text[LONGEST_PIECE + 1];
} PieceText;

static PieceText prepare(TTF_Font *sized, const Piece *piece) {
#if SDL_TTF_VERSION_ATLEAST(2, 20, 0)
    TTF_SetFontScriptName(sized, piece->script);
    TTF_SetFontDirection(sized, piece->right_to_left ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
#endif
    PieceText copy;
    string_format(copy.text, sizeof copy.text, "%.*s", (int)piece->length, piece->text);
    return copy;
}

// SDL_ttf moves the text along, and down, so that a glyph that sticks out still fits.
static PixelPoint origin_of(TTF_Font *sized, const Piece *piece) {
    PixelPoint origin = {0, TTF_FontAscent(sized)};
    for (const char *next = piece->text; next < piece->text + piece->length;) {
        bool leads = next == piece->text && !piece->right_to_left;
        int left = 0, top = 0;
        TTF_GlyphMetrics32(sized, utf8_next(&next), &left, NULL, NULL, &top, NULL);
        origin = (PixelPoint){leads ? int_max(-left, 0) : origin.x, int_max(origin.y, top)};
    }
    return origin;
}

float piece_advance(const Piece *piece) {
    int width = 0;
    TTF_SizeUTF8(piece->font->ruler, prepare(piece->font->ruler, piece).text, &width, NULL);
    return (float)(width - origin_of(piece->font->ruler, piece).x) / RULER_PIXELS;
}

pixman_image_t *piece_draw(const Piece *piece, float size, int outline, PixelPoint *origin) {
    Font *font = piece->font;
    int points = int_max(nearest_pixel(size * POINTS_A_PIXEL), POINTS_A_PIXEL);
    if (font->pen_points != points)
        TTF_SetFontSizeDPI(font->pen, font->pen_points = points, DOTS_AN_INCH, DOTS_AN_INCH);
    if (TTF_GetFontOutline(font->pen) != outline)
        TTF_SetFontOutline(font->pen, outline);
    *origin = origin_of(font->pen, piece);
    *origin = (PixelPoint){origin->x + outline, origin->y - outline};
    // A shaded surface's bytes are its coverage.
    SDL_Surface *shaded = TTF_RenderUTF8_Shaded(font->pen, prepare(font->pen, piece).text,
                                                (SDL_Color){255, 255, 255, 255}, (SDL_Color){0});
    if (!shaded)
        return NULL;
    pixman_image_t *mask = pixman_image_create_bits(PIXMAN_a8, shaded->w, shaded->h, NULL, 0);
    for (int y = 0; mask && y < shaded->h; y++)
        memcpy(bitmap_row(mask, y), (char *)shaded->pixels + (ptrdiff_t)y * shaded->pitch,
               (size_t)shaded->w);
    SDL_FreeSurface(shaded);
    return mask;
}
