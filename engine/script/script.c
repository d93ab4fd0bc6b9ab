// Making and ending a VM, and the ways into it.
#include "script/vm/core.h"

#include "script/live/baseline.h"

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
    core_of(L)->hash_is_known = false;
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
    core_of(L)->hash_is_known = false;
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

static void open_modules(lua_State *L) {
    lua_pushglobaltable(L);
    for (size_t i = 0; i < MODULE_COUNT; i++) {
        if (MODULES[i]->functions)
            luaL_setfuncs(L, MODULES[i]->functions, 0);
        if (MODULES[i]->state_size)
            core_of(L)->module_states[i] = api_allocate(L, MODULES[i]->state_size);
    }
    lua_pop(L, 1);
    event_declare_built_in(L);
    API_EACH(L, open);
}

static Script *create(ScriptHost *host, World *world) {
    Script *script = ARENA_NEW(world->arena, Script);
    *script = (Script){.host = host, .world = world, .loading = true};
    script->core = ARENA_NEW(world->arena, Core);
    script->core->last_hit_at = NEVER;
    script->random = &script->load_random;
    host->vm = NULL;
    Vm *vm = vm_create(world->arena);
    vm->script = script;
    script->L = vm->L;
    lua_atpanic(script->L, errors_handle);
    return script;
}

Script *script_load(ScriptHost *host, World *world, const ScriptOrder *order) {
    Script *script = create(host, world);
    lua_State *L = core_enter(script);
    script->core->order = order;
    lua_gc(L, LUA_GCSTOP);
    sandbox_open(L);
    open_modules(L);
    keys_number_functions(L);
    globals_make_strict(L);
    lua_gc(L, LUA_GCRESTART);
    files_run(L);
    states_settle(L);
    API_EACH(L, finish);
    event_settle(L);
    values_check_assets(L);
    baseline_take(L);
    lua_gc(L, LUA_GCCOLLECT); // so that play does not begin in the middle of a collection
    script->core->order = NULL;
    script->loading = false;
    script->random = &world->random;
    return script;
}

void script_close(Script *script) {
    Arena *arena = script->world->arena;
    Vm *vm = vm_of(script->L);
    if (script->host->vm == vm)
        script->host->vm = NULL;
    layout_release(&script->rules.layout, arena);
    lua_close(script->L);
    arena_free(arena, vm, sizeof *vm);
    heap_free_allocations(arena, script->core->allocations);
    arena_free(arena, script->core, sizeof *script->core);
    arena_free(arena, script, sizeof *script);
}

Rules *script_rules(Script *script) {
    return &script->rules;
}

const Tunables *script_tunables(const Script *script) {
    return &script->tunables;
}

void script_expect_writes(Script *script) {
    script->host->vm = vm_of(script->L);
    vm_expect_writes(vm_of(script->L));
}

void script_pause_collector(Script *script) {
    lua_gc(script->L, LUA_GCSTOP);
}

void script_resume(Script *script) {
    API_EACH(core_enter(script), resume);
}

void script_draw(Script *script, EventId event, DrawList *list, const Shot *shot) {
    script->canvas = list;
    script->shot = shot;
    api_dispatch(core_enter(script), event, 0);
    script->canvas = NULL;
    script->shot = NULL;
}
