// A share code is a line of text that names a shipped game, with values, a seed and a level. It
// carries data and never a script, so a stranger's code is as safe as a stranger's --set.
#pragma once

#include "runtime/session/session.h"

enum { SHARE_VERSION = 1, MAX_CODE_LENGTH = 60000 };

// Zeroed, it is empty. Free it whether or not the call that fills it succeeds.
typedef struct {
    NameList games; // the game, then its mods; all are shipped
    Settings settings;
    bool has_seed;
    uint64_t seed;
    double start_score;
    InputLog data; // the level, if there is one, as INPUT_DATA for "@level"
} Share;

// The game as it stands. One with code, pictures or sounds of its own is refused.
bool share_of_game(Share *share, Game *game, Error *error);
// Replaces any level. `json` is copied.
void share_set_level(Share *share, const char *json);
// It borrows from the share, and has `seed` unless the share has its own.
Launch share_launch(const Share *share, uint64_t seed);
void share_free(Share *share);

// Whether a user who gave this as a game meant a code, even a damaged one.
bool share_is_code(const char *text);
// Appends the code.
bool share_encode(const Share *share, Text *code, Error *error);
// Finds the code among whatever else was pasted. Spaces and line breaks in it do no harm.
bool share_decode(const char *text, Share *share, Error *error);
