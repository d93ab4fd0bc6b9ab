// Which names a script can see, for the messages about those that it cannot.
#include "script/vm/core.h"

const char *const WITHHELD_NAMES[] = {
    "collectgarbage", "debug", "dofile", "io", "loadfile", "os", "package", "warn", NULL,
};

bool name_is_withheld(const char *name) {
    for (size_t i = 0; WITHHELD_NAMES[i]; i++)
        if (string_equal(WITHHELD_NAMES[i], name))
            return true;
    return false;
}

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

Suggestion names_suggest(lua_State *L, const char *name) {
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
