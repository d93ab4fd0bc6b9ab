#include "script/vm/vm.h"

static const char MARK; // tells a handle from other userdata

typedef struct {
    Handle handle;
    const char *mark;
} MarkedHandle;

static int handle_tostring(lua_State *L) {
    lua_pushstring(L, handle_at(L, 1)->type->name);
    return 1;
}

// The metatable is kept at 0, which no id is.
static void add_type(lua_State *L, const HandleType *type) {
    *API_PUSH(L, &core_of(L)->handle_types) = type;
    api_push_table(L, type);
    heap_push_own_table(L, 0, 0);
    lua_pushcfunction(L, handle_tostring);
    lua_setfield(L, -2, "__tostring");
    luaL_setfuncs(L, type->metamethods, 0);
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__metatable");
    lua_rawseti(L, -2, 0);
}

void handles_push_all(lua_State *L, const HandleType *type) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, type) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    add_type(L, type);
}

void handle_push(lua_State *L, const HandleType *type, int64_t id) {
    handles_push_all(L, type);
    if (lua_rawgeti(L, -1, id) == LUA_TNIL) {
        lua_pop(L, 1);
        *(MarkedHandle *)lua_newuserdatauv(L, sizeof(MarkedHandle), 1) =
            (MarkedHandle){{type, id}, &MARK};
        lua_rawgeti(L, -2, 0);
        lua_setmetatable(L, -2);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, id);
    }
    lua_replace(L, -2);
}

const Handle *value_handle(const TValue *value) {
    if (!ttisfulluserdata(value) || uvalue(value)->len != sizeof(MarkedHandle))
        return NULL;
    const MarkedHandle *marked = (const void *)getudatamem(uvalue(value));
    return marked->mark == &MARK ? &marked->handle : NULL;
}

const Handle *handle_at(lua_State *L, int index) {
    return lua_isnone(L, index) ? NULL : value_handle(value_at(L, index));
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
    return -1 - (int64_t)(hash_string(HASH_START, name) >> 2U);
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
