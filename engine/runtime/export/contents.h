// Which files an export carries: the game's own scripts, pictures and sounds, the data files that
// they can name, and only as much of what Pipit ships as they use.
#pragma once

#include "runtime/game/game.h"

typedef struct {
    char *name; // in the attachment
    char *path; // NULL for an empty file
} ExportFile;

typedef struct {
    ARRAY(ExportFile) files; // by name
    Path main;               // the name of the game's script among them
    StringList left_out;     // names in the game's folder
} Contents;

// It refuses a game that needs a file which must not go. Free it whether or not that succeeds.
bool contents_collect(Contents *contents, Game *game, Error *error);
void contents_free(Contents *contents);
