#include "script/vm/core.h"

static int handle_tostring(lua_State *L) {
    lua_pushstring(L, handle_at(L, 1)->type->name);
    return 1;
}

// Pushes the table of that type's handles, by id. Their metatable is kept at 0, which no id is.
static void handles_push_all(lua_State *L, const HandleType *type) {
    vm_push_held(L, type, type->name);
}

static void push_metatable(lua_State *L, int all, const HandleType *type) {
    if (lua_rawgeti(L, all, 0) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    heap_push_own_table(L, 0, 0);
    lua_pushcfunction(L, handle_tostring);
    lua_setfield(L, -2, "__tostring");
    luaL_setfuncs(L, type->metamethods, 0);
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__metatable");
    lua_pushvalue(L, -1);
    lua_rawseti(L, all, 0);
}

void handle_push(lua_State *L, const HandleType *type, int64_t id) {
    handles_push_all(L, type);
    if (lua_rawgeti(L, -1, id) == LUA_TNIL) {
        lua_pop(L, 1);
        heap_push_handle(L, (Handle){type, id});
        push_metatable(L, lua_gettop(L) - 1, type);
        lua_setmetatable(L, -2);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, id);
    }
    lua_replace(L, -2);
}

int64_t handle_check(lua_State *L, int index, const HandleType *type) {
    const Handle *handle = handle_at(L, index);
    if (handle && handle->type == type)
        return handle->id;
    char wanted[64];
    string_format(wanted, sizeof wanted, "a %s", type->name);
    api_wrong_type(L, index, "this", wanted);
}

void handle_push_data(lua_State *L, int index) {
    index = lua_absindex(L, index);
    if (lua_getiuservalue(L, index, 1) == LUA_TTABLE)
        return;
    lua_pop(L, 1);
    heap_push_own_table(L, 0, 0);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, index, 1);
}

void handle_forget(lua_State *L, const HandleType *type, int64_t id) {
    handles_push_all(L, type);
    if (lua_rawgeti(L, -1, id) != LUA_TNIL) {
        lua_pushnil(L);
        lua_rawseti(L, -3, id);
    }
    lua_pop(L, 2);
}

int64_t handle_id_for(const char *name) {
    return -1 - (int64_t)name_key(name);
}

void handle_forget_numbered(lua_State *L, const HandleType *type) {
    handles_push_all(L, type);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        lua_Integer id = lua_tointeger(L, -2);
        if (id > 0) {
            lua_pushnil(L);
            lua_rawseti(L, -4, id);
        }
    }
    lua_pop(L, 1);
}
