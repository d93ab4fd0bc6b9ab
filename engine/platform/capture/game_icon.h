// A game's icon is its own icon.png. Without one, it is the picture of its player on a tile of its
// background, or else the first letter of its title.
#pragma once

#include "runtime/game/game.h"

#define GAME_ICON_NAME "icon.png"

// Square, with transparency. The caller frees it.
struct SDL_Surface *game_icon(Game *game, int side, Error *error);
// Appends the same as a PNG.
bool game_icon_png(Game *game, int side, Text *png, Error *error);
