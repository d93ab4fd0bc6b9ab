// Reading a global that the script never assigns is nearly always a misspelling, so it is an error.
// One that it assigns somewhere is nil until then, as `count = (count or 0) + 1` expects.
// Only testing one, as in `if jit` or `_G.jit`, gives nil: that is how libraries find their
// bearings.
#include "script/vm/core.h"

static const char ASSIGNED; // the set of the globals that may be read although they are nil

static _Noreturn void refuse_unknown(lua_State *L, const char *name) {
    if (FIND_INDEXED(&script_of(L)->tunables.all, name) != NOT_FOUND)
        api_error(L, "'%s' is not defined here; fetch it with local %s = tunable \"%s\"", name,
                  name, name);
    Suggestion suggestion = names_suggest(L, name);
    const char *hint = suggest_hint(&suggestion);
    api_error(L, "'%s' is not defined%s", name,
              *hint ? hint : "; declare it further up, with `local`");
}

static void note_assigned(lua_State *L) {
    api_push_table(L, &ASSIGNED);
    lua_pushvalue(L, 2);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
}

static int read_missing(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    const ScriptHost *host = script_of(L)->host;
    const char *name = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : NULL;
    api_push_table(L, &ASSIGNED);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, -2) != LUA_TNIL || !name || name_is_withheld(name))
        return 0;
    if (!code_uses_global(L))
        return 0;
    if (host->assigns(host->context, name)) {
        note_assigned(L);
        return 0;
    }
    if (!api_push_option(L, 1, api_respelt(name)) || !lua_iscfunction(L, -1))
        refuse_unknown(L, name);
    return 1;
}

static int assign_new(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 3);
    note_assigned(L);
    lua_settop(L, 3);
    lua_rawset(L, 1);
    return 0;
}

static lua_CFunction global_function(lua_State *L, const char *name) {
    lua_getglobal(L, name);
    lua_CFunction function = lua_tocfunction(L, -1);
    lua_pop(L, 1);
    return function;
}

void globals_make_strict(lua_State *L) {
    static const luaL_Reg METAMETHODS[] = {
        {"__index", read_missing}, {"__newindex", assign_new}, {NULL, NULL}};
    vm_of(L)->type_function = global_function(L, "type");
    vm_of(L)->pcall_function = global_function(L, "pcall");
    vm_of(L)->xpcall_function = global_function(L, "xpcall");
    lua_pushglobaltable(L);
    luaL_newlib(L, METAMETHODS);
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
}

void globals_give_way(lua_State *L, const char *text) {
    static const char *const NEWER[] = {"hit_stop", "rumble", "wait"};
    const ScriptHost *host = script_of(L)->host;
    int top = lua_gettop(L);
    for (size_t i = 0; i < COUNT_OF(NEWER); i++, lua_settop(L, top)) {
        lua_pushglobaltable(L);
        if (strstr(text, NEWER[i]) && api_push_option(L, top + 1, NEWER[i]) &&
            lua_iscfunction(L, -1) && host->assigns(host->context, NEWER[i])) {
            lua_pushnil(L);
            lua_setfield(L, top + 1, NEWER[i]);
        }
    }
}
