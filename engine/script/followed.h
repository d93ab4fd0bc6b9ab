// The plain table that a script names with `follow`, for the predicted path and ghosts.
#pragma once

#include "script/script.h"

typedef struct {
    bool declared; // the script has a `follow`
    bool present;  // and has a table for it just now
    Vector at;
} Followed;

bool script_follows(const Script *script);
// Calls the script, which may write anything: restore the arena afterwards.
Followed script_followed(Script *script);
