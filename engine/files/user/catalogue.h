// The games that `pipit list` and the game menu offer. No script is run to make the list.
#pragma once

#include "files/setup.h"
#include "files/source/scan.h"

typedef enum { SHELF_GAMES, SHELF_VARIANTS, SHELF_LESSONS, SHELF_OWN, SHELF_COUNT } Shelf;

extern const char *const SHELF_NAMES[SHELF_COUNT];

typedef struct {
    Shelf shelf;
    Path name; // as a user gives it
    Path script;
    Scan scan; // which always has a title
} Listing;

// By shelf, and by name within one.
typedef ARRAY(Listing) Catalogue;

// The user's own are those in locate_users_games, those in the working folder, and those that were
// played lately.
Catalogue catalogue_read(void);
// Puts a game that is not shipped among those played lately.
bool catalogue_remember(const char *script, Error *error);
