// Reading a global that the script never assigns is nearly always a misspelling, so it is an error.
// One that it assigns somewhere is nil until then, as `count = (count or 0) + 1` expects.
#include "script/live/baseline.h"

static void offer_locals(lua_State *L, Suggestion *suggestion) {
    lua_Debug caller;
    const char *name = NULL;
    if (!lua_getstack(L, 1, &caller))
        return;
    for (int i = 1; (name = lua_getlocal(L, &caller, i)); i++, lua_pop(L, 1))
        suggest_offer(suggestion, name);
    lua_getinfo(L, "f", &caller);
    for (int i = 1; (name = lua_getupvalue(L, -1, i)); i++, lua_pop(L, 1))
        suggest_offer(suggestion, name);
}

Suggestion globals_suggest(lua_State *L, const char *name) {
    Suggestion suggestion = suggest_for(name);
    if (!lua_checkstack(L, LUA_MINSTACK))
        return suggestion;
    offer_locals(L, &suggestion);
    lua_pushglobaltable(L);
    for (lua_pushnil(L); api_next(L, -2); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING)
            suggest_offer(&suggestion, lua_tostring(L, -2));
    return suggestion;
}

static _Noreturn void refuse_unknown(lua_State *L, const char *name) {
    if (FIND_NAMED(&script_of(L)->tunables.all, name) != NOT_FOUND)
        api_error(L, "'%s' is not defined here; fetch it with local %s = tunable \"%s\"", name,
                  name, name);
    Suggestion suggestion = globals_suggest(L, name);
    const char *hint = suggest_hint(&suggestion);
    api_error(L, "'%s' is not defined%s", name,
              *hint ? hint : "; declare it further up, with `local`");
}

static void note_assigned(lua_State *L) {
    baseline_push_root(L, ROOT_ASSIGNED);
    lua_pushvalue(L, 2);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
}

static int read_missing(lua_State *L) {
    const ScriptHost *host = script_of(L)->host;
    const char *name = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : NULL;
    baseline_push_root(L, ROOT_ASSIGNED);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, -2) != LUA_TNIL || !name || sandbox_withholds(name))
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
    note_assigned(L);
    lua_settop(L, 3);
    lua_rawset(L, 1);
    return 0;
}

void globals_make_strict(lua_State *L) {
    static const luaL_Reg METAMETHODS[] = {
        {"__index", read_missing}, {"__newindex", assign_new}, {NULL, NULL}};
    lua_pushglobaltable(L);
    luaL_newlib(L, METAMETHODS);
    lua_pushliteral(L, "globals");
    lua_setfield(L, -2, "__metatable");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
}
