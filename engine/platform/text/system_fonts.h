// The fonts that are installed on this computer. A build has one of two ways to search them:
// fontconfig, or a look through the usual folders where the program must stand alone.
#pragma once

#include "base/path.h"

typedef struct SystemFonts SystemFonts;

typedef struct {
    const char *path; // NULL for none
    int index;        // within a collection
} FontFile;

SystemFonts *system_fonts_open(void);
void system_fonts_close(SystemFonts *fonts);
// The best outline font that has the character. `pattern` is fontconfig's name for the look wanted,
// and must outlive `fonts`. The path lasts until they are closed.
FontFile system_fonts_find(SystemFonts *fonts, const char *pattern, uint32_t character);
