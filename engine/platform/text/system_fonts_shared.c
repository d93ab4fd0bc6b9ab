// The system's fonts, as fontconfig ranks them.
#include "platform/text/system_fonts.h"

#include "base/memory.h"
#include "base/text.h"

#include <fontconfig/fontconfig.h>

typedef struct {
    const char *pattern;
    FcFontSet *fonts; // best first
} Ranking;

struct SystemFonts {
    FcConfig *config;
    ARRAY(Ranking) rankings;
};

SystemFonts *system_fonts_open(void) {
    SystemFonts *fonts = NEW(SystemFonts);
    fonts->config = FcInitLoadConfigAndFonts();
    return fonts;
}

void system_fonts_close(SystemFonts *fonts) {
    for (size_t i = 0; i < fonts->rankings.count; i++)
        FcFontSetDestroy(fonts->rankings.items[i].fonts);
    if (fonts->config)
        FcConfigDestroy(fonts->config);
    ARRAY_FREE(&fonts->rankings);
    memory_free(fonts);
}

static FcFontSet *rank(FcConfig *config, const char *name) {
    FcPattern *pattern = FcNameParse((const FcChar8 *)name);
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result = FcResultMatch;
    FcFontSet *sorted = FcFontSort(config, pattern, FcFalse, NULL, &result);
    FcPatternDestroy(pattern);
    return sorted ? sorted : FcFontSetCreate();
}

static const FcFontSet *ranked_for(SystemFonts *fonts, const char *pattern) {
    for (size_t i = 0; i < fonts->rankings.count; i++)
        if (string_equal(fonts->rankings.items[i].pattern, pattern))
            return fonts->rankings.items[i].fonts;
    FcFontSet *ranked = rank(fonts->config, pattern);
    *ARRAY_PUSH(&fonts->rankings) = (Ranking){pattern, ranked};
    return ranked;
}

// Fonts of bitmaps, as colour emoji are, come in one size only.
static FontFile file_if_it_has(const FcPattern *font, uint32_t character) {
    FcCharSet *characters = NULL;
    FcChar8 *file = NULL;
    FcBool outline = FcFalse;
    int index = 0;
    if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch ||
        !FcCharSetHasChar(characters, character))
        return (FontFile){0};
    FcPatternGetBool(font, FC_OUTLINE, 0, &outline);
    FcPatternGetString(font, FC_FILE, 0, &file);
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    return (FontFile){outline ? (const char *)file : NULL, index};
}

FontFile system_fonts_find(SystemFonts *fonts, const char *pattern, uint32_t character) {
    const FcFontSet *ranked = ranked_for(fonts, pattern);
    FontFile found = {0};
    for (int i = 0; !found.path && i < ranked->nfont; i++)
        found = file_if_it_has(ranked->fonts[i], character);
    return found;
}
