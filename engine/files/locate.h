// From what a user or an `extends` calls a game to its script.
//
// A user may name anything. A script may be a stranger's, so it may extend only a shipped game, one
// in its own folder, or one next door ("../mine") that is plainly a Pipit game. From inside a pack,
// next door ends at the pack.
#pragma once

#include "files/lookup.h"

// The folder that holds the shipped scripts/ and assets/.
const char *locate_shipped(void);
// An export has them in a pack instead. "" goes back to the usual place.
void locate_ship_from(const char *pack);
bool locate_is_shipped(const char *path);
// Where the game menu keeps the user's own games. It may not exist yet.
Path locate_users_games(void);

// `from` is the folder of the script that is asking, or NULL for the user.
bool locate_game(const char *name, const char *from, Path *script, Error *error);
bool locate_shipped_game(const char *name, Path *script, Error *error);
// What the shipped games and lessons are called, such as "flappy" and "lessons/gravity".
StringList locate_shipped_names(void);
// "" if the script is not that of a shipped game.
Path locate_shipped_name(const char *script);

// Whether all that lies beside a script is the game's. It is not so for a lone script, which may
// have been saved among a person's documents.
bool locate_owns_folder(const char *script);
// Both go by the name alone.
bool locate_is_script(const char *path);
bool locate_is_main(const char *script);
// What a game is called when it has no title: its script, or the folder or pack of a main.lua.
Path locate_plain_name(const char *script);
// Whether a file of that name is of a kind that games use. Others may be large or private.
bool locate_is_for_games(const char *name);
// As folder_find, for a data file of the game whose script this is.
Lookup locate_data(const char *script, const char *name, Path *found, Error *error);
