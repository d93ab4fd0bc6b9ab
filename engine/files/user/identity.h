// Which game is which. What Pipit keeps for a game goes under its slot, which follows the game
// through moves, downloads and new versions.
//
// A shipped game goes by its name. Any other has an id: the one in its manifest, or else one that
// identities.json ties to its last sighting.
#pragma once

#include "script/script.h"

// A name for these games, stacked, that is safe in a path and tells them from all others. It notes
// them as they are now, and takes over what 0.1.0 kept under their paths.
Name identity_slot(GameNames games);
// Notes a game that has been edited while it was played, however much.
void identity_follow(const char *script, const char *slot);

// Gives a game that has just been made an id of its own.
bool identity_create(const char *folder, const char *script, Error *error);
// The id for a release of the game, or "" for a shipped one. It is written into the game's folder
// too, if that may be, so that a later release made on another computer has the same one.
bool identity_publish(const char *script, Name *id, Error *error);
