// Putting another game in the window. On failure the present one goes on.
#pragma once

#include "studio/shell/tool.h"

// With a fresh seed and the game's own values.
bool opening_game(Studio *studio, const char *name, Error *error);
// The game that is being played or watched, as its files are now, on the same seed.
bool opening_afresh(Studio *studio, Error *error);
// Makes a variant with the present values among the user's games. It shows its own failure.
bool opening_variant(Studio *studio);
// The text may hold more than the code.
bool opening_code(Studio *studio, const char *text, Error *error);
// In the game that its "game" key names, or else in the present one.
bool opening_level(Studio *studio, const char *path, Error *error);
// Plays the clipboard's code, or says why not.
bool opening_pasted_code(Studio *studio);
