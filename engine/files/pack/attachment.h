// An export is the player with one pack attached: after the end of the program, or inside the page.
// The pack holds the game's own files under game/, and what it uses of the shipped scripts/ and
// assets/ under those names.
#pragma once

#include "base/file.h"
#include "script/tunables.h"

enum { ATTACHMENT_VERSION = 1 };

typedef struct {
    Path script;
    Name slot;       // of the saves, which is the one that the game had for its author
    Settings values; // that override the script's
    bool studio;
} Attachment;

// From here on the pack stands in for the shipped files, and `script` is the whole path into it.
// Free the values whether or not it succeeds.
bool attachment_open(const char *path, Attachment *attachment, Error *error);
// The pack's pipit.json. Here `script` is its name in the pack.
Text attachment_manifest(const Attachment *attachment);
