// What the bindings that deal with bodies share.
#pragma once

#include "script/bind/api.h"

// The body or kind that is named, or held, at `index`.
BodyKind *api_check_kind(lua_State *L, int index, const char *noun);
void api_declare_own_fields(lua_State *L, const Body *declared, int table);
// Declares a kind with every field as usual.
BodyKind *api_declare_plain_kind(lua_State *L, const char *name);
// Sets a field of a body that is not yet in play. False if its kind has no such field. One of the
// script's own is left where it is, in the properties of the body's object.
bool api_set_starting_field(lua_State *L, Body *body, int key, int value);
_Noreturn void api_unknown_body_field(lua_State *L, const Body *body, int key);
// Reads `layer`, `hits` and `solid` from a kind's declaration.
void api_declare_collisions(lua_State *L, BodyKind *kind, int table);
// true, false or "top".
Solidity api_solidity(lua_State *L, int index);
// physics.force.
int api_declare_force(lua_State *L);
