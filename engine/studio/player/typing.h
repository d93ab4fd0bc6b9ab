// Typed text for the game, from tool_typing.c.
#pragma once

#include "studio/shell/tool.h"

// Whether the keyboard's letters are going to the game as text.
bool game_takes_text(Studio *studio);
