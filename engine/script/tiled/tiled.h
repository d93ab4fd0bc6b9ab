// Reads a map that Tiled saved.
//
// What the simulation has no use for, such as classes and properties, goes in a Lua table of
// *details*: `properties`, the map's own; `tiles`, by their numbers; `classes`, each to its first
// tile; and `objects`, in the order of the file. Each tile and object has its `class` and
// `properties`.
#pragma once

#include "script/bind/api.h"

// The kinds of the objects that are solid and have no kind of the script's.
#define SOLID_OBJECT_KIND "(solid)"
#define LEDGE_OBJECT_KIND "(ledge)"

bool tiled_is_map_name(const char *name);
// Fills a map that has its name and place, and pushes its details. Every object is among its
// layer's `pictures`, with no body yet.
void tiled_read(lua_State *L, Map *map, const char *name);
