// Fills in a Sprite's frames and animations.
#pragma once

#include "script/bind/api.h"

// Reads the JSON that Aseprite exports beside a sheet, as a hash or as an array.
void sheet_read_aseprite(lua_State *L, Sprite *sprite, const SourceText *file);
// The sprite's animation of that name, which has no steps if it is new.
Animation *sheet_animation(lua_State *L, Sprite *sprite, const Name *name);
void sheet_add_step(lua_State *L, Animation *animation, int frame, double ms);
