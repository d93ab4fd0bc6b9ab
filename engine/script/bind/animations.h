// Animations by name, for a body's fields and for draw.image.
#pragma once

#include "script/bind/api.h"

// The animation named at `index`, which that image's sprite must have. For image 0, any sprite may.
AnimationId animation_check(lua_State *L, int index, AssetId image);
// Refuses a body whose animation is not one of its sprite's.
void animation_check_body(lua_State *L, const Body *body);
// The name of the body's animation, or false.
void animation_push_name(lua_State *L, const Body *body);
void animation_push_done(lua_State *L, const Body *body);
// Starts the one named at `index`, unless it is playing already.
void animation_set(lua_State *L, Body *body, int index);
