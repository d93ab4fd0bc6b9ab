// A share code is a line of text that holds a game, with values, a seed, a level and a lesson's
// step. The game is a shipped one's name, or the text of a few scripts. Those are a stranger's, so
// they play from a pack of their own, with saves of their own.
#pragma once

#include "runtime/session/session.h"

enum { SHARE_VERSION = 2, MAX_CODE_LENGTH = 60000 };

typedef struct {
    char *name, *text;
} SharedFile;

// Zeroed, it is empty. Free it whether or not the call that fills it succeeds.
typedef struct {
    StringList games; // the game, then its mods: a shipped name, or "./" and one of the files
    ARRAY(SharedFile) files;
    Settings settings;
    bool has_seed;
    uint64_t seed;
    double start_score;
    InputLog data; // the level, if there is one, as INPUT_DATA for "@level"
    size_t step;   // of a lesson, from 1; 0 for none

    // Once it is decoded: what to launch for `games`, and the slot for its saves if it has files.
    StringList located;
    Name slot;
} Share;

// The game as it stands. One with pictures or sounds of its own is refused.
bool share_of_game(Share *share, Game *game, Error *error);
// Replaces any level. `json` is copied.
void share_set_level(Share *share, const char *json);
// It borrows from the share, and has `seed` unless the share has its own.
Launch share_launch(const Share *share, uint64_t seed);
void share_free(Share *share);

// Whether a user who gave this as a game meant a code or a link, even a damaged one.
bool share_is_code(const char *text);
// Appends the code.
bool share_encode(const Share *share, Text *code, Error *error);
// Finds the code among whatever else was pasted, such as the rest of a link. Spaces and line breaks
// in it do no harm. A link may also end in a shipped game's bare name.
bool share_decode(const char *text, Share *share, Error *error);
