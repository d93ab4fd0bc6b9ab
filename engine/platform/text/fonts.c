#include "platform/text/fonts.h"

#include "files/folder.h"
#include "files/locate.h"
#include "platform/text/system_fonts.h"

#include <SDL_ttf.h>

// SDL_ttf takes whole points, so at this resolution sizes go in quarters of a pixel.
enum { POINTS_A_PIXEL = 4, DOTS_AN_INCH = 72 / POINTS_A_PIXEL };
// Widths are measured once, at this size, so that they scale exactly.
enum { RULER_PIXELS = 512 };
enum { FACE_COUNT = FACE_MONO + 1, LONGEST_PIECE = 255 };
#define LARGEST_FONT (64 * MEBIBYTE)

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
    Hash identity;
    Text packed;           // the file, if it is a game's or lies in a pack
    TTF_Font *ruler, *pen; // two, because a change of size empties the cache of glyphs
    int pen_points;
    float cap_height;
};

struct Fonts {
    ARRAY(Font *) opened;
    struct {
        bool sought;
        Font *own;
    } faces[FACE_COUNT];
    SystemFonts *system;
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
        text_free(&fonts->opened.items[i]->packed);
        memory_free(fonts->opened.items[i]);
    }
    TTF_Quit();
    SDL_AtomicUnlock(&library_lock);
    if (fonts->system)
        system_fonts_close(fonts->system);
    ARRAY_FREE(&fonts->opened);
    memory_free(fonts);
}

static TTF_Font *open_sized(const Font *font, int hinting) {
    SDL_RWops *file = font->packed.length
                          ? SDL_RWFromConstMem(font->packed.bytes, (int)font->packed.length)
                          : SDL_RWFromFile(font->path.text, "rb");
    SDL_AtomicLock(&library_lock);
    TTF_Font *sized = file ? TTF_OpenFontIndexRW(file, true, RULER_PIXELS, font->index) : NULL;
    SDL_AtomicUnlock(&library_lock);
    if (sized)
        TTF_SetFontHinting(sized, hinting);
    return sized;
}

static void open_file(Font *font, int hinting) {
    font->ruler = open_sized(font, TTF_HINTING_NONE);
    font->pen = font->ruler ? open_sized(font, hinting) : NULL;
    int top = 0;
    bool measured =
        font->pen && TTF_GlyphMetrics32(font->ruler, 'H', NULL, NULL, NULL, &top, NULL) == 0;
    font->cap_height = measured ? (float)top / RULER_PIXELS : 0.7F;
}

// Hinting would bend the squares of a pixel font.
Font *fonts_own(Fonts *fonts, const Asset *asset, Fault *fault) {
    Hash identity = hash_integer(hash_string(HASH_START, asset->path), asset->stamp);
    for (size_t i = 0; i < fonts->opened.count; i++)
        if (fonts->opened.items[i]->identity == identity)
            return fonts->opened.items[i]->pen ? fonts->opened.items[i] : NULL;
    Font *font = *ARRAY_PUSH(&fonts->opened) = NEW(Font);
    font->identity = identity;
    Error error;
    if (!assets_read(asset, &font->packed, &error)) {
        if (*asset->path) // a recording's may be gone
            *fault_raise(fault) = error;
        return NULL;
    }
    open_file(font, TTF_HINTING_NONE);
    if (!font->pen)
        error_set(fault_raise(fault), ERROR_FAULT, "%s: the font is damaged (%s)", asset->name,
                  TTF_GetError());
    return font->pen ? font : NULL;
}

bool font_has(const Font *font, uint32_t character) {
    return TTF_GlyphIsProvided32(font->ruler, character);
}

Hash font_identity(const Font *font) {
    return font->identity;
}

static Font *open_font(Fonts *fonts, const char *path, int index) {
    for (size_t i = 0; i < fonts->opened.count; i++) {
        Font *font = fonts->opened.items[i];
        if (font->index == index && string_equal(font->path.text, path))
            return font->pen ? font : NULL;
    }
    Font *font = *ARRAY_PUSH(&fonts->opened) = NEW(Font);
    *font = (Font){.path = path_format("%s", path),
                   .index = index,
                   .identity = hash_integer(hash_string(0, path), (uint64_t)index)};
    Error absent = {0}; // the caller goes on to the next place
    if (folder_is_packed(path))
        folder_read(path, LARGEST_FONT, &font->packed, &absent);
    open_file(font, TTF_HINTING_LIGHT_SUBPIXEL);
    return font->pen ? font : NULL;
}

static Font *fall_back(Fonts *fonts, Face face, uint32_t character) {
    if (!fonts->system)
        fonts->system = system_fonts_open();
    FontFile file = system_fonts_find(fonts->system, FACES[face].pattern, character);
    return file.path ? open_font(fonts, file.path, file.index) : NULL;
}

static Font *find_own(Fonts *fonts, Face face) {
    const Path places[] = {
        path_format("%s/fonts/%s", folder_of_program().text, FACES[face].file),
        path_format("%s/assets/fonts/%s", locate_shipped(), FACES[face].file),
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
    if (!own || character < 0x80 || font_has(own, character))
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
