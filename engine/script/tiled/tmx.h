// Tiled's XML (.tmx, .tsx and .tx), read into the shape of its JSON.
#pragma once

#include "script/bind/api.h"

// Pushes the root. `start` is the first "<" in the source.
void tmx_push(lua_State *L, const SourceText *source, const char *start);
