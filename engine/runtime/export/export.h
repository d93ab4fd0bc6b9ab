// Makes a game into one page, or one archive, that plays with nothing installed. It takes a player
// that was built beforehand, from templates/, and attaches the game to it.
#pragma once

#include "files/pack/attachment.h"
#include "runtime/export/contents.h"
#include "runtime/export/export_parts.h"

typedef enum { TARGET_WEB, TARGET_WINDOWS, TARGET_LINUX, TARGET_COUNT } ExportTarget;

extern const char *const TARGET_NAMES[TARGET_COUNT];

typedef struct {
    ExportTarget target;
    Branding branding;
    Attachment attachment;
    Contents contents;
} Export;

// Refuses a file whose ending promises something else, and a target whose template is missing.
bool export_is_possible(ExportTarget target, const char *path, Error *error);
// Such as "Flappy-windows.zip".
Path export_usual_name(ExportTarget target, const char *title);
// The same game always gives the same bytes. An export that would not play replaces nothing.
bool export_write(const Export *export, const char *path, Error *error);
