// Lua's memory comes from the game's arena, so a copy of the arena holds the whole VM.
#include "script/vm/vm.h"

enum { LARGE_BLOCK = 64 << 10 };
enum { WHOLE_CYCLES = 200 }; // a step size past any that Lua counts

static const char KEPT, FUNCTION_NUMBERS;

// The VM.

static void begin_object(Vm *vm, void *block, size_t type) {
    if (type == LUA_TTABLE)
        *(Table *)block = (Table){.serial = vm->next_serial++};
    else if (type == LUA_TFUNCTION)
        ((CClosure *)block)->serial = vm->next_serial++;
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

Vm *vm_create(Arena *arena) {
    Vm *vm = ARENA_NEW(arena, Vm);
    *vm = (Vm){.arena = arena, .next_serial = 1};
    vm->L = lua_newstate(allocate, vm);
    if (!vm->L)
        guard_abandon(GUARD_OUT_OF_MEMORY);
    vm->running = vm->L;
    lua_gc(vm->L, LUA_GCINC, 0, 0, WHOLE_CYCLES);
    api_push_table(vm->L, &FUNCTION_NUMBERS);
    vm->function_numbers = hvalue(value_at(vm->L, -1));
    lua_pop(vm->L, 1);
    return vm;
}

void vm_expect_writes(Vm *vm) {
    vm->running = NULL;
    luai_note_thread(vm->L);
    vm->running = vm->L;
    arena_note(vm->arena, G(vm->L), sizeof(global_State));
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
    api_push_table(L, &KEPT);
    lua_insert(L, -2);
    lua_rawsetp(L, -2, string);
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
