// Moves play's data from the old VM to the new one. It is a three-way merge against the old
// baseline: a value survives if play changed it and the author did not. What both loads made is
// paired, and the tables that play made are copied.
#include "script/live/pairs.h"

typedef struct {
    Pairs pairs;
    lua_State *old, *new;
    int target;         // in the new VM: the table that is being merged into
    bool lengths_clash; // both play and the author changed how long it is
    const char *holder; // what is being carried, for the message
    Error *why_not;
    bool failed;
} Carry;

// Copying.

static void give_up(Carry *carry, const char *what) {
    if (!carry->failed)
        error_set(carry->why_not, ERROR_FAULT, "%s holds %s, which cannot move to the new script",
                  carry->holder, what);
    carry->failed = true;
}

static bool is_finished(lua_State *coroutine) {
    int status = lua_status(coroutine);
    return status == LUA_OK ? lua_gettop(coroutine) == 0 : status != LUA_YIELD;
}

// A new table starts empty, and is filled by fill_copies. A new coroutine counts as finished.
static void push_carried(Carry *carry, int index) {
    lua_State *old = carry->old, *L = carry->new, *coroutine = lua_tothread(old, index);
    index = lua_absindex(old, index);
    if (pairs_push_counterpart(&carry->pairs, index))
        return;
    lua_pop(L, 1);
    if (coroutine)
        lua_newthread(L);
    else
        lua_createtable(L, (int)lua_rawlen(old, index) & 0xFFFFF, 0);
    *heap_serial(L, -1) = *heap_serial(old, index);
    if (lua_istable(old, index) || (coroutine && is_finished(coroutine)))
        pairs_add(&carry->pairs, index);
    else
        give_up(carry, coroutine ? "a coroutine" : "a function made during play");
}

// From the table on top of the old stack to the one on top of the new. Pops both.
static void copy_entries(Carry *carry) {
    lua_State *old = carry->old, *L = carry->new;
    for (lua_pushnil(old); lua_next(old, -2); lua_pop(old, 1)) {
        push_carried(carry, -2);
        push_carried(carry, -1);
        lua_rawset(L, -3);
    }
    if (lua_getmetatable(old, -1)) {
        push_carried(carry, -1);
        lua_setmetatable(L, -2);
        lua_pop(old, 1);
    }
    lua_pop(old, 1);
    lua_pop(L, 1);
}

// Fills the tables that were copied since there were `filled` objects.
static void fill_copies(Carry *carry, lua_Integer filled) {
    while (filled++ < carry->pairs.count) {
        if (lua_rawgeti(carry->old, carry->pairs.old.objects, filled) != LUA_TTABLE) {
            lua_pop(carry->old, 1);
            continue;
        }
        lua_rawgeti(carry->new, carry->pairs.new.objects, filled);
        copy_entries(carry);
    }
}

static void push_whole_value(Carry *carry, int index) {
    lua_Integer filled = carry->pairs.count;
    push_carried(carry, index);
    fill_copies(carry, filled);
}

// Merging.

// Whether the first value, on top of the old stack, is the one on top of the new. Pops that.
static bool author_left_alone(const Carry *carry) {
    bool same =
        pairs_push_counterpart(&carry->pairs, lua_gettop(carry->old)) && baseline_same(carry->new);
    lua_pop(carry->new, 2);
    return same;
}

static void merge_variable(Carry *carry, size_t index) {
    lua_State *old = carry->old, *L = carry->new;
    int old_top = lua_gettop(old), top = lua_gettop(L);
    lua_rawgeti(L, carry->pairs.matches, (lua_Integer)index + 1);
    lua_Integer match = lua_tointeger(L, -1);
    baseline_push_variable(old, carry->pairs.old.baseline, index);
    lua_rawgeti(L, carry->pairs.new.baseline + BASELINE_HOLDERS, match);
    lua_rawgeti(L, carry->pairs.new.baseline + BASELINE_VALUES, match);
    if (match && !baseline_same(old) && author_left_alone(carry)) {
        const Variable *variable = &core_of(L)->variables.items[match - 1];
        carry->holder = lua_pushfstring(old, "the variable '%s'", variable->name);
        push_whole_value(carry, old_top + 1);
        lua_setupvalue(L, -2, variable->upvalue);
    }
    lua_settop(old, old_top);
    lua_settop(L, top);
}

static void merge_entry(lua_State *old, void *context) {
    Carry *carry = context;
    lua_State *L = carry->new;
    int key = lua_gettop(old) - 2;
    if (carry->lengths_clash && lua_isinteger(old, key))
        return;
    push_whole_value(carry, key);
    lua_pushvalue(L, -1);
    lua_rawget(L, carry->target);
    if (author_left_alone(carry)) {
        push_whole_value(carry, key + 1);
        lua_rawset(L, carry->target);
    }
    lua_settop(L, carry->target);
}

static void merge_metatable(Carry *carry, int old_table) {
    lua_State *old = carry->old, *L = carry->new;
    baseline_push_metatable(old, carry->pairs.old.baseline, old_table);
    baseline_push_metatable(L, carry->pairs.new.baseline, carry->target);
    if (!baseline_same(old) && author_left_alone(carry)) {
        push_whole_value(carry, -2);
        lua_setmetatable(L, carry->target);
    }
}

static void merge_table(Carry *carry, lua_Integer number) {
    lua_State *old = carry->old, *L = carry->new;
    int table = lua_gettop(old) + 1;
    lua_rawgeti(old, carry->pairs.old.objects, number);
    lua_rawgeti(L, carry->pairs.new.objects, number);
    carry->target = lua_gettop(L);
    if (pairs_push_first_entries(&carry->pairs, number)) {
        lua_Unsigned length = lua_rawlen(old, table + 1);
        carry->lengths_clash = lua_rawlen(old, table) != length && lua_rawlen(L, -1) != length;
        baseline_each_change(old, table, table + 1, merge_entry, carry);
        merge_metatable(carry, table);
    }
    lua_settop(old, table - 1);
    lua_settop(L, carry->target - 1);
}

// From the table on top of the old stack to the one on top of the new. Pops both.
static void copy_whole_table(Carry *carry) {
    lua_Integer filled = carry->pairs.count;
    copy_entries(carry);
    fill_copies(carry, filled);
}

static void copy_handle_data(Carry *carry, const HandleType *type) {
    lua_State *old = carry->old, *L = carry->new;
    int handle = lua_gettop(old) + 3;
    carry->holder = lua_pushfstring(L, "a field of a %s", type->name);
    handles_push_all(old, type);
    for (lua_pushnil(old); lua_next(old, -2); lua_settop(old, handle - 1)) {
        if (!handle_at(old, handle) || lua_getiuservalue(old, handle, 1) != LUA_TTABLE)
            continue;
        pairs_push_counterpart(&carry->pairs, handle);
        handle_push_data(L, -1);
        copy_whole_table(carry);
        lua_pop(L, 1);
    }
    lua_pop(old, 1);
    lua_pop(L, 1);
}

// A coroutine that loading made has no copy to compare with, so any that has run counts as changed.
static void check_coroutines(Carry *carry) {
    lua_State *old = carry->old;
    int coroutines = carry->pairs.old.baseline + BASELINE_COROUTINES;
    for (lua_pushnil(old); lua_next(old, coroutines); lua_pop(old, 1)) {
        lua_State *coroutine = lua_tothread(old, -1);
        if (lua_status(coroutine) == LUA_YIELD || is_finished(coroutine))
            give_up(carry, "a coroutine");
    }
}

static void merge(Carry *carry) {
    const Core *core = core_of(carry->old);
    lua_Integer declared = carry->pairs.count;
    for (size_t i = 0; i < core->variables.count; i++)
        merge_variable(carry, i);
    carry->holder = "a table";
    for (lua_Integer number = 1; number <= declared; number++)
        merge_table(carry, number);
    for (size_t i = 0; i < core->handle_types.count; i++)
        copy_handle_data(carry, core->handle_types.items[i]);
    carry->holder = "a timer";
    timer_push_all_arguments(carry->old);
    timer_push_all_arguments(carry->new);
    copy_whole_table(carry);
    carry->holder = "the script";
    check_coroutines(carry);
}

bool script_carry(Script *script, Script *old, Error *why_not) {
    uint64_t next_serial = vm_of(old->L)->next_serial;
    Carry carry = {pairs_open(old->L, core_enter(script)), old->L, script->L, .why_not = why_not};
    merge(&carry);
    pairs_close(&carry.pairs);
    vm_of(script->L)->next_serial = next_serial;
    return !carry.failed;
}
