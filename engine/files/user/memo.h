// What the studio remembers for a user between launches: small files of names and values under
// folder_for_user, such as "preferences" and "unsaved/flappy".
#pragma once

#include "script/tunables.h"

// A memo that is missing, or that was damaged and has been set aside, is empty.
bool memo_read(const char *name, Settings *values, Error *error);
// No values remove it. A memo from a newer Pipit is neither read nor replaced.
bool memo_write(const char *name, const Settings *values, Error *error);
