// A global table of functions, such as `physics`, in which a misspelt name gets "did you mean".
#pragma once

#include "script/api.h"

// `members` must last as long as the script.
void api_open_namespace(lua_State *L, const char *name, const luaL_Reg *members);
