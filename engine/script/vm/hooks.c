// What Lua calls back, as deps/lua_hooks.h describes.
#include "script/vm/vm.h"

static bool has_item(Table *table, lua_Unsigned index) {
    return index == 0 || !isempty(luaH_getint(table, l_castU2S(index)));
}

// The nearest border to `start`, found in doubling steps and then by halving.
static lua_Unsigned find_border(Table *table, lua_Unsigned start) {
    const lua_Unsigned most = LUA_MAXINTEGER;
    lua_Unsigned present = start, absent = start, step = 1;
    if (has_item(table, start))
        for (; present < most && has_item(table, absent); step *= 2) {
            present = absent;
            absent = step < most - start ? start + step : most;
        }
    else
        for (; !has_item(table, present); step *= 2) {
            absent = present;
            present = step < start ? start - step : 0;
        }
    while (absent - present > 1) {
        lua_Unsigned middle = present + (absent - present) / 2;
        *(has_item(table, middle) ? &present : &absent) = middle;
    }
    return present;
}

// Lua's own search follows the table's layout, and so addresses and the collector's timing. This
// one starts from the last length, or the constructor's, and looks only at which items exist.
lua_Unsigned luai_length(lua_State *L, Table *table) {
    lua_Unsigned border = table->border;
    if (border + 1 < table->alimit && isempty(&table->array[border + 1]) &&
        !isempty(&table->array[border]) && (border == 0 || !isempty(&table->array[border - 1])))
        border++;
    else
        border = find_border(table, border);
    if (border != table->border) {
        table->border = (uint32_t)border;
        luai_note(L, table);
    }
    return border;
}

void luai_number_thread(lua_State *L, lua_State *thread) {
    luai_extra(thread)->serial = vm_of(L)->next_serial++;
    luai_extra(thread)->stores = 0;
}

void luai_expired(lua_State *L) {
    luai_extra(L)->countdown = LUAI_COUNTDOWN;
    guard_check();
}

const char *luai_read_string(lua_State *L, int index, size_t *length) {
    size_t found = 0;
    const char *string = lua_tolstring(L, index, &found);
    if (length)
        *length = luai_bytes(found);
    return string;
}

void luai_note_everything(lua_State *L) {
    arena_note_everything(vm_of(L)->arena);
}

// A thread that runs writes to all of these, far too often to note each time.
void luai_note_thread(lua_State *thread) {
    Arena *arena = vm_of(thread)->arena;
    if (thread == vm_of(thread)->running)
        return;
    arena_note(arena, luai_extra(thread), sizeof(ThreadExtra) + sizeof *thread);
    arena_note(arena, thread->stack.p,
               (size_t)(stacksize(thread) + EXTRA_STACK) * sizeof(StackValue));
    for (const CallInfo *frame = thread->base_ci.next; frame; frame = frame->next)
        luai_note(thread, frame);
    for (const UpVal *variable = thread->openupval; variable; variable = variable->u.open.next)
        luai_note(thread, variable);
}

void vm_expect_writes(Vm *vm) {
    vm->running = NULL;
    luai_note_thread(vm->L);
    vm->running = vm->L;
    arena_note(vm->arena, G(vm->L), sizeof(global_State));
}

int luai_resume(lua_State *thread, lua_State *from, int arguments, int *results) {
    Vm *vm = vm_of(thread);
    Resumer resumer = {vm->running, vm->resumers};
    vm->running = thread;
    vm->resumers = &resumer;
    int status = lua_resume(thread, from, arguments, results);
    if (status > LUA_YIELD)
        call_stack_note_failure(thread);
    vm->running = resumer.thread;
    vm->resumers = resumer.outer;
    luai_extra(from)->stores = hash_integer(luai_extra(from)->stores, luai_extra(thread)->stores);
    luai_extra(thread)->stores = 0;
    return status;
}
