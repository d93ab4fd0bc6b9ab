#pragma once

#include "script/bind/api.h"

// Reads `follow` from the table that `game` was called with.
void follow_read_option(lua_State *L, int table);
