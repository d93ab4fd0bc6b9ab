// Starting a game of one's own: a folder with a main.lua, and what an editor needs to complete the
// API. The folder must be new or empty.
#pragma once

#include "runtime/game/game.h"

// The script extends `base`, and has the values that override it now. Its mods are left out. A base
// that is neither shipped nor next door is packed into the folder.
bool variant_create(const char *folder, Game *base, Error *error);
// The script is a copy of the game's own, with the files that go with it.
bool variant_copy(const char *folder, Game *game, Error *error);
// The script extends nothing, and has one box that the arrow keys move.
bool variant_blank(const char *folder, Error *error);
// A folder that is still free among the user's own games, such as .../games/my-flappy-2.
Path variant_free_folder(const Game *base);
