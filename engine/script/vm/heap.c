// Lua's memory comes from the game's arena, so a copy of the arena holds the whole VM.
#include "script/vm/stack.h"

enum { LARGE_BLOCK = 64 << 10 };
enum { WHOLE_CYCLES = 200 }; // a step size past any that Lua counts
enum { GLOBALS = 256 };      // with room to spare, most are found at the first try

static const char ANCHORS, HELD, FUNCTION_NUMBERS;

// The VM.

static void begin_object(Vm *vm, void *block, size_t type) {
    if (type == LUA_TTABLE)
        *(Table *)block = (Table){.serial = vm->next_serial++};
    else if (type == LUA_TFUNCTION)
        ((CClosure *)block)->serial = vm->next_serial++;
    else if (type == LUA_TPROTO)
        *(Proto *)block = (Proto){0};
    else if (type == LUA_TTHREAD)
        *(ThreadExtra *)block = (ThreadExtra){.vm = vm, .flags = arena_flags(vm->arena)};
}

// For a new block, Lua gives the type of the object in place of the old size.
static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
    Vm *vm = context;
    void *resized = arena_try_tracked(vm->arena, block, old_size, new_size);
    if (resized && !block)
        begin_object(vm, resized, old_size);
    if (new_size > LARGE_BLOCK && vm->running) // filling it takes time, so ask the guard soon
        luai_extra(vm->running)->countdown = 0;
    return resized;
}

// It is left on the stack.
static Table *new_table(lua_State *L, int entries) {
    heap_push_own_table(L, 0, entries);
    return hvalue(value_at(L, -1));
}

static Table *new_lasting_table(Vm *vm, const void *key, int entries) {
    lua_State *L = vm->running;
    Table *table = new_table(L, entries);
    luaH_set(L, vm->lasting, &(TValue){{.p = (void *)key}, LUA_VLIGHTUSERDATA}, value_at(L, -1));
    lua_pop(L, 1);
    return table;
}

Vm *vm_create(Arena *arena) {
    Vm *vm = ARENA_NEW(arena, Vm);
    *vm = (Vm){.arena = arena, .next_serial = 1};
    vm->L = lua_newstate(allocate, vm);
    if (!vm->L)
        guard_abandon(GUARD_OUT_OF_MEMORY);
    vm->running = vm->L;
    lua_gc(vm->L, LUA_GCINC, 0, 0, WHOLE_CYCLES);
    vm->lasting = new_table(vm->L, 0); // on the stack until the first load anchors it
    vm->held = new_lasting_table(vm, &HELD, 0);
    vm->function_numbers = new_lasting_table(vm, &FUNCTION_NUMBERS, 0);
    return vm;
}

void vm_close(Vm *vm) {
    Arena *arena = vm->arena;
    vm->running = NULL;
    lua_close(vm->L);
    arena_free(arena, vm, sizeof *vm);
}

void vm_begin_load(Vm *vm) {
    lua_State *L = vm->L;
    global_State *state = G(L);
    vm->next_serial = 1;
    Table *registry = new_table(L, 0);
    lua_pushthread(L);
    lua_rawseti(L, -2, LUA_RIDX_MAINTHREAD);
    lua_createtable(L, 0, GLOBALS);
    lua_rawseti(L, -2, LUA_RIDX_GLOBALS);
    vm->anchors = new_table(L, 0);
    lua_rawsetp(L, -2, &ANCHORS);
    vm->anchor_count = 0;
    vm_anchor(L, gcvalue(&state->l_registry));
    vm_anchor(L, vm->lasting);
    state->l_registry = value_of_object(registry);
    state->mt[LUA_TSTRING] = NULL;
    lua_settop(L, 0);
}

void vm_forget_last_load(Vm *vm) {
    luaH_setint(vm->L, vm->anchors, 1, &(TValue){{NULL}, LUA_VFALSE});
}

void vm_anchor(lua_State *L, const void *object) {
    TValue value = value_of_object(object);
    luaH_setint(L, vm_of(L)->anchors, ++vm_of(L)->anchor_count, &value);
}

static Table *find_or_make_held(lua_State *L, const void *key, const char *name) {
    enum { IDS = 32 }; // a few ids that come and go then take turns at the same nodes
    Vm *vm = vm_of(L);
    const TValue *found = luaH_get(vm->lasting, &(TValue){{.p = (void *)key}, LUA_VLIGHTUSERDATA});
    if (!isempty(found))
        return hvalue(found);
    TValue held = value_of_object(vm->held),
           table = value_of_object(new_lasting_table(vm, key, IDS));
    value_push(L, &held);
    lua_pushstring(L, name);
    value_push(L, &table);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    return hvalue(&table);
}

COLD static Table *remember_held(lua_State *L, const void *key, const char *name) {
    Table *table = find_or_make_held(L, key, name);
    known_remember(&core_of(L)->known, key, &HELD, (uintptr_t)table);
    return table;
}

Table *vm_held(lua_State *L, const void *key, const char *name) {
    const size_t *known = known_recall(&core_of(L)->known, key, &HELD);
    if (!known)
        return remember_held(L, key, name);
    return (Table *)*known; // NOLINT(performance-no-int-to-ptr)
}

void vm_push_held(lua_State *L, const void *key, const char *name) {
    TValue table = value_of_object(vm_held(L, key, name));
    value_push(L, &table);
}

// Objects.

uint64_t *heap_serial(lua_State *L, int index) {
    return value_serial(value_at(L, index));
}

void heap_push_own_table(lua_State *L, int items, int entries) {
    lua_createtable(L, items, entries);
    *heap_serial(L, -1) = 0;
    vm_of(L)->next_serial--;
}

void api_push_table(lua_State *L, const void *key) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, key) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    heap_push_own_table(L, 0, 0);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, key);
}

// Handles.

const char HANDLE_MARK = 0;

void heap_push_handle(lua_State *L, Handle handle) {
    *(MarkedHandle *)lua_newuserdatauv(L, sizeof(MarkedHandle), 1) =
        (MarkedHandle){handle, &HANDLE_MARK};
}

const Handle *handle_at(lua_State *L, int index) {
    return value_handle(stack_value(L, index));
}

// Memory that lasts as long as a script.

struct Allocation {
    _Alignas(16) Allocation *next;
    size_t size;
};

void *api_allocate(lua_State *L, size_t size) {
    Allocation *block = arena_zeroed(vm_of(L)->arena, sizeof *block + size);
    *block = (Allocation){core_of(L)->allocations, sizeof *block + size};
    core_of(L)->allocations = block;
    return block + 1;
}

void heap_free_allocations(Arena *arena, Allocation *first) {
    for (Allocation *next; first; first = next) {
        next = first->next;
        arena_free(arena, first, first->size);
    }
}

const char *api_keep_string(lua_State *L, int index) {
    lua_pushvalue(L, index);
    const char *string = lua_tostring(L, -1);
    vm_anchor(L, gcvalue(value_at(L, -1)));
    lua_pop(L, 1);
    return string;
}

void *api_grow(lua_State *L, void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (items && needed <= *capacity)
        return items;
    size_t doubled = *capacity ? *capacity * 2 : 2, grown = needed > doubled ? needed : doubled;
    void *moved = api_allocate(L, grown * item_size);
    if (items)
        memcpy(moved, items, *capacity * item_size);
    *capacity = grown;
    return moved;
}
