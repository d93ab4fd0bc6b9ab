// Loading a script, and ending it.
#include "script/live/baseline.h"

// Loading's objects are older than play's.
#define FIRST_SERIAL_OF_PLAY ((uint64_t)1 << 32U)

static Script *create(ScriptHost *host, World *world, const ScriptOrder *order) {
    Script *script = ARENA_NEW(world->arena, Script);
    *script = (Script){.host = host, .world = world, .loading = true};
    script->core = ARENA_NEW(world->arena, Core);
    script->core->order = order;
    script->core->last_hit_at = NEVER;
    script->random = &script->load_random;
    Vm *vm = order->last ? vm_of(order->last->L) : vm_create(world->arena);
    vm->script = script;
    host->vm = vm;
    script->L = vm->L;
    lua_atpanic(script->L, errors_handle);
    return script;
}

static void run(lua_State *L) {
    sandbox_open(L);
    api_open_modules(L);
    event_declare_built_in(L);
    API_EACH(L, open);
    sandbox_number_functions(L);
    globals_make_strict(L);
    files_run(L);
    states_settle(L);
    API_EACH(L, finish);
    event_settle(L);
    values_check_assets(L);
    lua_settop(L, 0);
}

// A load leaves no trace in the numbers that play goes by.
Script *script_load(ScriptHost *host, World *world, const ScriptOrder *order) {
    Script *script = create(host, world, order);
    lua_State *L = script->L;
    uint64_t serial = order->last ? vm_of(L)->next_serial : FIRST_SERIAL_OF_PLAY;
    uint64_t stores = luai_extra(L)->stores;
    vm_begin_load(vm_of(L));
    run(L);
    if (!order->last)
        lua_gc(L, LUA_GCCOLLECT);
    script->core->baseline = baseline_take(L);
    if (!order->last)
        live_adopt(L, NULL, NULL);
    vm_of(L)->next_serial = serial;
    luai_extra(L)->stores = stores;
    script->core->order = NULL;
    script->loading = false;
    script->random = &world->random;
    return script;
}

void script_adopt(Script *script, Script *last, Error *notice) {
    live_adopt(script->L, last->core, notice);
}

void script_close(Script *script) {
    Arena *arena = script->world->arena;
    Vm *vm = vm_of(script->L);
    layout_release(&script->rules.layout, arena);
    baseline_free(script->L, script->core->baseline);
    if (vm->script == script)
        vm_close(vm);
    else
        vm_forget_last_load(vm);
    heap_free_allocations(arena, script->core->allocations);
    arena_free(arena, script->core, sizeof *script->core);
    arena_free(arena, script, sizeof *script);
}

void script_collect(Script *script) {
    lua_gc(script->L, LUA_GCCOLLECT);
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
    API_EACH(script->L, resume);
}

void script_draw(Script *script, EventId event, DrawList *list, const Shot *shot) {
    script->canvas = list;
    script->shot = shot;
    api_dispatch(script->L, event, 0);
    script->canvas = NULL;
    script->shot = NULL;
}
