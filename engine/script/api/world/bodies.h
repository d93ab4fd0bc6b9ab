// What the bindings that deal with bodies share.
#pragma once

#include "script/bind/api.h"

// The body or kind that is named, or held, at `index`.
BodyKind *api_check_kind(lua_State *L, int index, const char *noun);
void api_declare_own_fields(lua_State *L, const Body *declared, int table);
// Reads `layer`, `hits` and `solid` from a kind's declaration.
void api_declare_collisions(lua_State *L, BodyKind *kind, int table);
// true, false or "top".
Solidity api_solidity(lua_State *L, int index);
