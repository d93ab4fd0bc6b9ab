// What a map's file says beyond its tiles, kept as Lua tables.
#include "script/api/world/maps.h"

static const char DETAILS;

void api_push_all_map_details(lua_State *L) {
    api_push_table(L, &DETAILS);
}

void api_push_map_details(lua_State *L, const Map *map, const char *part) {
    api_push_all_map_details(L);
    if (lua_rawgeti(L, -1, map - script_of(L)->rules.layout.maps.items + 1) == LUA_TTABLE)
        lua_getfield(L, -1, part);
    else
        lua_newtable(L);
    lua_replace(L, -3);
    lua_pop(L, 1);
}
