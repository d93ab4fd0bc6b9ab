// What can be told of a script without running it, which is safe and costs next to nothing.
#pragma once

#include "base/path.h"

typedef struct {
    bool is_game;      // it calls `game` or `extends`
    bool only_values;  // it gives its base other values and a title, and does nothing more
    char title[64];    // each of these is "" if the script does not spell it out
    char summary[200]; // the first sentence of the comment at the top
    Path base;
} Scan;

// Where the script calls `extends`, or NULL.
const char *scan_find_extends(const char *source);
Scan scan_script(const char *source);
// That of an empty script, if the file cannot be read.
Scan scan_file(const char *path);
// Whether it has a statement `name = ...`, and no local or parameter of that name.
bool scan_assigns_global(const char *source, const char *name);
