// What the bindings that deal with maps share.
#pragma once

#include "script/api/world/bodies.h"

void api_push_map(lua_State *L, const Map *map);
// Pushes one part of the details that script/tiled/tiled.h describes. A map in text has it empty.
void api_push_map_details(lua_State *L, const Map *map, const char *part);
// Pushes the table of each map's details, by its index from 1.
void api_push_all_map_details(lua_State *L);

// Declares the kinds that the map's solid objects need.
void objects_declare_kinds(lua_State *L, const Map *map);
// Once every kind is known: parts the objects that are bodies from those that are pictures.
void objects_settle(lua_State *L, Map *map);
