// The system's fonts, found in the folders where Windows and Linux keep them. They are ranked by
// their file names, so that a font is read only when every better one lacks a character.
#include "platform/text/system_fonts.h"

#include "base/file.h"

#include <ft2build.h>
#include <stdlib.h>
#include <string.h>

#include FT_FREETYPE_H

enum { DEEPEST_FOLDER = 4 };

// The fonts that desktops use for their own text. Between them they cover most scripts.
static const char *const FAVOURITES[] = {
    "segoeui.ttf",  "msyh.ttc",       "YuGothR.ttc",          "malgun.ttf",
    "Nirmala.ttf",  "Nirmala.ttc",    "LeelawUI.ttf",         "ebrima.ttf",
    "seguisym.ttf", "DejaVuSans.ttf", "NotoSans-Regular.ttf", "NotoSansCJK-Regular.ttc",
};

typedef struct {
    uint32_t first, last;
} CharacterRange;

typedef struct {
    char *path;
    size_t rank; // lower is better
    bool read;
    ARRAY(CharacterRange) coverage; // ascending
} Candidate;

struct SystemFonts {
    FT_Library library;
    ARRAY(Candidate) candidates; // best first
};

static size_t rank_of(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FAVOURITES); i++)
        if (string_equal_any_case(name, FAVOURITES[i]))
            return i;
    return COUNT_OF(FAVOURITES) + (strstr(name, "Sans") ? 0U : 1U) +
           (strstr(name, "Regular") ? 0U : 2U);
}

static int compare_candidates(const void *a, const void *b) {
    const Candidate *first = a, *second = b;
    if (first->rank != second->rank)
        return first->rank < second->rank ? -1 : 1;
    return strcmp(first->path, second->path);
}

static bool is_font(const char *name) {
    return string_ends_with_any_case(name, ".ttf") || string_ends_with_any_case(name, ".otf") ||
           string_ends_with_any_case(name, ".ttc");
}

static void add_folder(SystemFonts *fonts, const char *folder, int depth) {
    StringList names = folder_list(folder);
    for (size_t i = 0; i < names.count; i++) {
        Path path = path_join(folder, names.items[i]);
        if (is_font(names.items[i]))
            *ARRAY_PUSH(&fonts->candidates) =
                (Candidate){.path = memory_copy_string(path.text), .rank = rank_of(names.items[i])};
        else if (depth < DEEPEST_FOLDER)
            add_folder(fonts, path.text, depth + 1);
    }
    string_list_free(&names);
}

static void add_folder_under(SystemFonts *fonts, const char *variable, const char *folder) {
    const char *top = getenv(variable);
    if (top && *top)
        add_folder(fonts, path_join(top, folder).text, 0);
}

SystemFonts *system_fonts_open(void) {
    SystemFonts *fonts = NEW(SystemFonts);
    if (FT_Init_FreeType(&fonts->library) != 0)
        return fonts;
    add_folder_under(fonts, "WINDIR", "Fonts");
    add_folder_under(fonts, "LOCALAPPDATA", "Microsoft/Windows/Fonts");
    add_folder_under(fonts, "HOME", ".local/share/fonts");
    add_folder_under(fonts, "HOME", ".fonts");
    add_folder(fonts, "/usr/share/fonts", 0);
    add_folder(fonts, "/usr/local/share/fonts", 0);
    if (fonts->candidates.count)
        qsort(fonts->candidates.items, fonts->candidates.count, sizeof(Candidate),
              compare_candidates);
    return fonts;
}

void system_fonts_close(SystemFonts *fonts) {
    for (size_t i = 0; i < fonts->candidates.count; i++) {
        memory_free(fonts->candidates.items[i].path);
        ARRAY_FREE(&fonts->candidates.items[i].coverage);
    }
    ARRAY_FREE(&fonts->candidates);
    FT_Done_FreeType(fonts->library);
    memory_free(fonts);
}

static void cover(Candidate *font, uint32_t character) {
    size_t count = font->coverage.count;
    if (count && font->coverage.items[count - 1].last + 1 == character)
        font->coverage.items[count - 1].last = character;
    else
        *ARRAY_PUSH(&font->coverage) = (CharacterRange){character, character};
}

// Fonts of bitmaps, as colour emoji are, come in one size only, and count as empty.
static void read_coverage(FT_Library library, Candidate *font) {
    FT_Face face = NULL;
    font->read = true;
    if (FT_New_Face(library, font->path, 0, &face) != 0)
        return;
    FT_UInt glyph = 0;
    FT_ULong character = FT_IS_SCALABLE(face) ? FT_Get_First_Char(face, &glyph) : 0;
    for (; glyph; character = FT_Get_Next_Char(face, character, &glyph))
        cover(font, (uint32_t)character);
    FT_Done_Face(face);
}

static int compare_with_range(const void *key, const void *item) {
    const uint32_t *character = key;
    const CharacterRange *range = item;
    return (*character > range->last) - (*character < range->first);
}

FontFile system_fonts_find(SystemFonts *fonts, const char *pattern, uint32_t character) {
    (void)pattern; // one ranking serves every face
    for (size_t i = 0; i < fonts->candidates.count; i++) {
        Candidate *font = &fonts->candidates.items[i];
        if (!font->read)
            read_coverage(fonts->library, font);
        if (font->coverage.count && bsearch(&character, font->coverage.items, font->coverage.count,
                                            sizeof(CharacterRange), compare_with_range))
            return (FontFile){font->path, 0};
    }
    return (FontFile){0};
}
