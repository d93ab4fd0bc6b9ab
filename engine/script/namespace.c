#include "script/namespace.h"

static int unknown_member(lua_State *L) {
    Suggestion suggestion = suggest_for(api_string(L, 2, "the name"));
    for (const luaL_Reg *member = lua_touserdata(L, lua_upvalueindex(1)); member->name; member++)
        suggest_offer(&suggestion, member->name);
    api_unknown(L, lua_tostring(L, lua_upvalueindex(2)), suggestion);
}

void api_open_namespace(lua_State *L, const char *name, const luaL_Reg *members) {
    lua_newtable(L);
    luaL_setfuncs(L, members, 0);
    lua_newtable(L);
    lua_pushlightuserdata(L, (void *)members);
    lua_pushfstring(L, "function of %s", name);
    lua_pushcclosure(L, unknown_member, 2);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_setglobal(L, name);
}
