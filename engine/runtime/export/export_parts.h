// The formats that an export is made of. Each takes a title as it comes, and keeps it text.
#pragma once

#include "base/file.h"

enum { ICON_SIZE_COUNT = 4 };
static const int ICON_SIZES[ICON_SIZE_COUNT] = {16, 32, 48, 256};

// How a game presents itself to the system.
typedef struct {
    Path title;
    Text icons[ICON_SIZE_COUNT]; // PNGs
} Branding;

// A name that every system accepts for a file, and that hides nothing.
Path export_file_name(const char *title);
// Fills in the template's {{PIPIT_TITLE}}, {{PIPIT_ICON}} and {{PIPIT_GAME}}.
bool export_page(const char *html, const Branding *branding, const Text *attachment, Text *page,
                 Error *error);
// Gives a Windows program new resources: the icon and the name, with the manifest that it had.
bool export_brand_program(Text *program, const Branding *branding, Error *error);

// Appends a file to a tar archive. The name is a folder and a file, each of under 100 bytes.
void export_tar_add(Text *tar, const char *name, const Text *bytes, bool executable);
// Ends the archive, and appends it, gzipped.
void export_tar_finish(Text *tar, Text *gzipped);
