// The scripts that a share code carries, for share.c and share_code.c.
#pragma once

#include "runtime/author/share.h"

// A game whose name starts with this is one of the share's own files.
#define OWN_GAME_PREFIX "./"
#define SHARE_AS_A_FILE "`pipit export` makes a page of it, and `pipit pack` one file for Pipit"

// Adds every file of the setup that is not shipped, and names the games by them.
bool share_add_own_files(Share *share, const Setup *setup, Error *error);
// Both are copied. False if the name could lead anywhere but to a plain file in the game's folder.
bool share_add_file(Share *share, const char *name, const char *text);
// Finds the share's games, for share_launch. Its own files go in a pack of their own among the
// user's files, from which a script reaches nothing but that pack and what is shipped.
bool share_locate(Share *share, Error *error);
