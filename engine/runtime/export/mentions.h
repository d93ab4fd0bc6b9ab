// The strings in a game's scripts. A script may put a file's name together in play, so no run shows
// every file that it needs; but it is very likely to spell out the name, or the start of it.
#pragma once

#include "base/file.h"

// Zeroed, it is empty.
typedef struct {
    StringList strings;
    bool sorted;
} Mentions;

void mentions_add_script(Mentions *mentions, const char *text);
bool mentions_have(Mentions *mentions, const char *string);
// Whether a script could ask for "maps/cave_2.txt": it mentions that or "cave_2.txt", or else
// ".txt" and one of "maps/cave_2", "cave_2", "maps/cave_" and "maps/".
bool mentions_reach(Mentions *mentions, const char *name);
void mentions_free(Mentions *mentions);
