// Keeps the game still behind a menu or a card. It lapses when another game is opened.
#pragma once

#include "studio/shell/tool.h"

typedef struct {
    bool on;
    bool paused_it;
    uint64_t game; // SessionStatus.games when it began
} Hold;

void hold_begin(Hold *hold, Studio *studio);
bool hold_is_on(const Hold *hold, const Studio *studio);
// False if it was not on. A round that a person was playing waits for the next press.
bool hold_end(Hold *hold, Studio *studio);
