// Calls between C and a script, and among the modules of the API.
#include "script/vm/vm.h"

#define ENTRY(name) &api_##name,
static const ApiModule *const MODULES[] = {
#include "script/api_list.h"
};
#undef ENTRY

void api_each(lua_State *L, size_t hook_offset) {
    int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    for (size_t i = 0; i < MODULE_COUNT; i++) {
        void (*hook)(lua_State *) = NULL;
        memcpy(&hook, (const char *)MODULES[i] + hook_offset, sizeof hook);
        if (hook) {
            hook(L);
            lua_settop(L, top);
        }
    }
}

Script *api_declaring(lua_State *L, const char *function) {
    if (!script_of(L)->loading)
        api_error(L, "%s declares something, so it belongs outside the handlers", function);
    return script_of(L);
}

World *api_playing(lua_State *L, const char *function) {
    if (script_of(L)->loading)
        api_error(L, "%s is part of play, so it belongs in a handler, such as on(\"enter\", ...)",
                  function);
    return script_of(L)->world;
}

// It needs no pcall: an error that the script does not catch ends in luai_uncaught.
void api_call(lua_State *L, int arguments, int results) {
    luai_call(L, arguments, results);
}

bool api_resume(lua_State *L, lua_State *thread, int arguments, int *results) {
    luai_note_thread(thread);
    int status = luai_resume(thread, L, arguments, results);
    if (status != LUA_OK && status != LUA_YIELD)
        errors_handle(thread);
    return status == LUA_YIELD;
}

void api_effect(lua_State *L, Effect effect) {
    const Script *script = script_of(L);
    if (!script->host->effect || (script->canvas && effect.kind != EFFECT_PRINT))
        return;
    script->host->effect(script->host->context, &effect);
}

void api_open_modules(lua_State *L) {
    lua_pushglobaltable(L);
    for (size_t i = 0; i < MODULE_COUNT; i++) {
        if (MODULES[i]->functions)
            luaL_setfuncs(L, MODULES[i]->functions, 0);
        if (MODULES[i]->state_size)
            script_of(L)->module_states[i] = api_allocate(L, MODULES[i]->state_size);
    }
    lua_pop(L, 1);
}
