// The files that a game needs besides what Pipit ships, for packing or copying it. They keep their
// places relative to one another, so that no script has to change.
#pragma once

#include "runtime/game/game.h"

typedef struct {
    Path root;           // the folder that holds them all
    Path main;           // the game's script
    StringList files;    // sorted
    StringList left_out; // in the game's folder, but of no kind that a game uses
    Name id;             // "" unless it is a release
} Bundle;

// Free it whether or not that succeeds.
bool bundle_collect(Bundle *bundle, Game *game, Error *error);
// The same for a pack or an export that players will get, in which the game keeps its saves.
bool bundle_release(Bundle *bundle, Game *game, Error *error);
void bundle_free(Bundle *bundle);
// A file's path from the root.
const char *bundle_name(const Bundle *bundle, const char *path);

// The same files always give the same bytes. A pack that would not play replaces nothing.
bool bundle_pack(const Bundle *bundle, const char *path, Error *error);
// Tries out a pack or an export that has just been written. `values` may be NULL.
bool bundle_game_loads(const char *game, const Settings *values, Error *error);
// The game's script becomes main.lua where it can.
bool bundle_copy(const Bundle *bundle, const char *folder, Error *error);
