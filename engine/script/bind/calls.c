// Calls between C and a script, and among the modules of the API.
#include "script/vm/core.h"

#define ENTRY(name) &api_##name,
static const ApiModule *const MODULES[] = {
#include "script/api_list.h"
};
#undef ENTRY

void *api_state(const Script *script, const ApiModule *module) {
    size_t index = 0;
    while (MODULES[index] != module)
        index++;
    return script->core->module_states[index];
}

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

// Only the outermost call is protected, so that a script's own pcall can catch what lies between.
void api_call(lua_State *L, int arguments, int results) {
    lua_Debug caller;
    if (lua_getstack(L, 0, &caller)) {
        lua_call(L, arguments, results);
        return;
    }
    int handler = lua_gettop(L) - arguments;
    lua_pushcfunction(L, errors_handle);
    lua_insert(L, handler);
    if (lua_pcall(L, arguments, results, handler) != LUA_OK)
        errors_handle(L);
    lua_remove(L, handler);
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
            core_of(L)->module_states[i] = api_allocate(L, MODULES[i]->state_size);
    }
    lua_pop(L, 1);
}
