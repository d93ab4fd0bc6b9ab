// Windows and macOS ignore letter case, and macOS stores an accent apart from its letter. A name
// that works for its author must work everywhere.
#pragma once

#include "base/path.h"

// Finds the entry of a folder that differs from `name` only in those ways. The path is left alone
// if there is none.
bool spelling_find(const char *folder, const char *name, Path *found);
