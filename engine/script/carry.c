// Moves play's data from the old VM to the new one. It is a three-way merge against the old
// baseline: a value survives if play changed it and the author did not.
//
// First the tables and functions that both loads made are paired, starting from the globals and
// from the variables that match by file and name. Tables that play made are then copied.
#include "script/baseline.h"

typedef struct {
    lua_State *L;
    int baseline;
    int objects; // by number: a pair has the same one in both VMs
} Side;

typedef struct {
    Side old, new;
    int numbers; // in the old VM: each of its objects, to its number
    int matches; // in the new VM: each old variable's number, to the new one's
    lua_Integer count;
    int target;         // in the new VM: the table that is being merged into
    bool lengths_clash; // both play and the author changed how long it is
    const char *holder; // what is being carried, for the message
    Error *why_not;
    bool failed;
} Carry;

static lua_Integer number_of(const Carry *carry, int old_value) {
    lua_State *L = carry->old.L;
    lua_pushvalue(L, old_value);
    lua_rawget(L, carry->numbers);
    lua_Integer number = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return number;
}

// Pairs an old object with the one on top of the new stack.
static void add_pair(Carry *carry, int old_value) {
    lua_State *L = carry->old.L;
    lua_pushvalue(L, old_value);
    lua_rawseti(L, carry->old.objects, ++carry->count);
    lua_pushvalue(L, old_value);
    lua_pushinteger(L, carry->count);
    lua_rawset(L, carry->numbers);
    lua_pushvalue(carry->new.L, -1);
    lua_rawseti(carry->new.L, carry->new.objects, carry->count);
}

// Pushes what an old value is in the new VM, or nil for an object that has no pair.
static bool push_counterpart(const Carry *carry, int index) {
    lua_State *old = carry->old.L, *L = carry->new.L;
    const Handle *handle = handle_at(old, index);
    if (heap_serial(old, index))
        return lua_rawgeti(L, carry->new.objects, number_of(carry, index)) != LUA_TNIL;
    if (handle)
        handle_push(L, handle->type, handle->id);
    else if (lua_type(old, index) == LUA_TSTRING)
        lua_pushlstring(L, lua_tostring(old, index), lua_rawlen(old, index));
    else if (lua_isinteger(old, index))
        lua_pushinteger(L, lua_tointeger(old, index));
    else if (lua_isnumber(old, index))
        lua_pushnumber(L, lua_tonumber(old, index));
    else if (lua_isboolean(old, index))
        lua_pushboolean(L, lua_toboolean(old, index));
    else if (lua_iscfunction(old, index))
        lua_pushcfunction(L, lua_tocfunction(old, index));
    else
        lua_pushnil(L);
    return true;
}

// Pairing.

// Pops a value from each stack.
static void pair_if_alike(Carry *carry) {
    lua_State *old = carry->old.L, *L = carry->new.L;
    int value = lua_gettop(old);
    if (lua_type(old, value) == lua_type(L, -1) && heap_serial(old, value) &&
        !number_of(carry, value))
        add_pair(carry, value);
    lua_pop(old, 1);
    lua_pop(L, 1);
}

// Pushes an old table's first entries, or nil.
static bool push_copy(const Carry *carry, lua_Integer number) {
    lua_rawgeti(carry->old.L, carry->old.objects, number);
    return lua_rawget(carry->old.L, carry->old.baseline + BASELINE_COPIES) != LUA_TNIL;
}

static void pair_entries(Carry *carry, lua_Integer number) {
    lua_State *old = carry->old.L, *L = carry->new.L;
    int key = lua_gettop(old) + 2;
    lua_rawgeti(L, carry->new.objects, number);
    if (push_copy(carry, number)) {
        for (lua_pushnil(old); lua_next(old, key - 1); lua_settop(old, key)) {
            if (!heap_serial(old, key + 1))
                continue;
            push_counterpart(carry, key);
            lua_rawget(L, -2);
            pair_if_alike(carry);
        }
    }
    lua_pop(old, 1);
    lua_pop(L, 1);
}

// Pushes a hash of its file, its name and how many such there have been. `counts` keeps the count.
static void push_identity(lua_State *L, const Core *core, size_t index, int counts) {
    const Variable *variable = &core->variables.items[index];
    Hash hash = hash_string(HASH_START, core->files.items[variable->file].label);
    hash = hash_string(hash, variable->name);
    lua_rawgeti(L, counts, (lua_Integer)hash);
    lua_Integer count = lua_tointeger(L, -1) + 1;
    lua_pushinteger(L, count);
    lua_rawseti(L, counts, (lua_Integer)hash);
    lua_pop(L, 1);
    lua_pushinteger(L, (lua_Integer)hash_integer(hash, (uint64_t)count));
}

static void match_variables(Carry *carry) {
    lua_State *L = carry->new.L;
    const Core *old = core_of(carry->old.L), *new = core_of(L);
    int identities = lua_gettop(L) + 1;
    for (int i = 0; i < 3; i++)
        lua_createtable(L, 0, (int)new->variables.count);
    for (size_t i = 0; i < new->variables.count; i++) {
        push_identity(L, new, i, identities + 1);
        lua_pushinteger(L, (lua_Integer)i + 1);
        lua_rawset(L, identities);
    }
    for (size_t i = 0; i < old->variables.count; i++) {
        push_identity(L, old, i, identities + 2);
        if (lua_rawget(L, identities) != LUA_TNIL) {
            lua_rawgeti(L, carry->new.baseline + BASELINE_VALUES, lua_tointeger(L, -1));
            lua_rawgeti(carry->old.L, carry->old.baseline + BASELINE_VALUES, (lua_Integer)i + 1);
            pair_if_alike(carry);
        }
        lua_rawseti(L, carry->matches, (lua_Integer)i + 1);
    }
    lua_settop(L, identities - 1);
}

static void pair_declared(Carry *carry) {
    lua_pushglobaltable(carry->old.L);
    lua_pushglobaltable(carry->new.L);
    pair_if_alike(carry);
    sandbox_push_assigned(carry->old.L);
    sandbox_push_assigned(carry->new.L);
    pair_if_alike(carry);
    match_variables(carry);
    for (lua_Integer number = 1; number <= carry->count; number++)
        pair_entries(carry, number);
}

// Copying.

static void give_up(Carry *carry, const char *what) {
    if (!carry->failed)
        error_set(carry->why_not, ERROR_FAULT, "%s holds %s, which cannot move to the new script",
                  carry->holder, what);
    carry->failed = true;
}

// A new table starts empty, and is filled by fill_copies.
static void push_carried(Carry *carry, int index) {
    lua_State *old = carry->old.L, *L = carry->new.L;
    index = lua_absindex(old, index);
    if (push_counterpart(carry, index))
        return;
    lua_pop(L, 1);
    lua_createtable(L, lua_istable(old, index) ? (int)lua_rawlen(old, index) & 0xFFFFF : 0, 0);
    *heap_serial(L, -1) = *heap_serial(old, index);
    if (lua_istable(old, index))
        add_pair(carry, index);
    else
        give_up(carry, lua_isfunction(old, index) ? "a function made during play" : "a coroutine");
}

// From the table on top of the old stack to the one on top of the new. Pops both.
static void copy_entries(Carry *carry) {
    lua_State *old = carry->old.L, *L = carry->new.L;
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
    while (filled++ < carry->count) {
        lua_rawgeti(carry->old.L, carry->old.objects, filled);
        lua_rawgeti(carry->new.L, carry->new.objects, filled);
        copy_entries(carry);
    }
}

static void push_whole_value(Carry *carry, int index) {
    lua_Integer filled = carry->count;
    push_carried(carry, index);
    fill_copies(carry, filled);
}

// Merging.

// Whether the first value, on top of the old stack, is the one on top of the new. Pops that.
static bool author_left_alone(const Carry *carry) {
    bool same = push_counterpart(carry, lua_gettop(carry->old.L)) && baseline_same(carry->new.L);
    lua_pop(carry->new.L, 2);
    return same;
}

static void merge_variable(Carry *carry, size_t index) {
    lua_State *old = carry->old.L, *L = carry->new.L;
    int old_top = lua_gettop(old), top = lua_gettop(L);
    lua_rawgeti(L, carry->matches, (lua_Integer)index + 1);
    lua_Integer match = lua_tointeger(L, -1);
    baseline_push_variable(old, carry->old.baseline, index);
    lua_rawgeti(L, carry->new.baseline + BASELINE_HOLDERS, match);
    lua_rawgeti(L, carry->new.baseline + BASELINE_VALUES, match);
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
    lua_State *L = carry->new.L;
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

static void merge_table(Carry *carry, lua_Integer number) {
    lua_State *old = carry->old.L, *L = carry->new.L;
    int table = lua_gettop(old) + 1;
    lua_rawgeti(old, carry->old.objects, number);
    lua_rawgeti(L, carry->new.objects, number);
    carry->target = lua_gettop(L);
    if (push_copy(carry, number)) {
        lua_Unsigned length = lua_rawlen(old, table + 1);
        carry->lengths_clash = lua_rawlen(old, table) != length && lua_rawlen(L, -1) != length;
        baseline_each_change(old, table, table + 1, merge_entry, carry);
    }
    lua_pop(old, 2);
    lua_pop(L, 1);
}

// From the table on top of the old stack to the one on top of the new. Pops both.
static void copy_whole_table(Carry *carry) {
    lua_Integer filled = carry->count;
    copy_entries(carry);
    fill_copies(carry, filled);
}

static void copy_handle_data(Carry *carry, const HandleType *type) {
    lua_State *old = carry->old.L, *L = carry->new.L;
    int handle = lua_gettop(old) + 3;
    carry->holder = lua_pushfstring(L, "a field of a %s", type->name);
    handles_push_all(old, type);
    for (lua_pushnil(old); lua_next(old, -2); lua_settop(old, handle - 1)) {
        if (!handle_at(old, handle) || lua_getiuservalue(old, handle, 1) != LUA_TTABLE)
            continue;
        push_counterpart(carry, handle);
        handle_push_data(L, -1);
        copy_whole_table(carry);
        lua_pop(L, 1);
    }
    lua_pop(old, 1);
    lua_pop(L, 1);
}

// A coroutine that loading made has no copy to compare with, so any that has run counts as changed.
static void check_coroutines(Carry *carry) {
    lua_State *old = carry->old.L;
    for (lua_pushnil(old); lua_next(old, carry->old.baseline + BASELINE_NAMES); lua_pop(old, 1)) {
        lua_State *thread = lua_tothread(old, -2);
        if (thread && (lua_status(thread) != LUA_OK || lua_gettop(thread) == 0))
            give_up(carry, "a coroutine");
    }
}

static void merge(Carry *carry) {
    const Core *core = core_of(carry->old.L);
    lua_Integer declared = carry->count;
    for (size_t i = 0; i < core->variables.count; i++)
        merge_variable(carry, i);
    carry->holder = "a table";
    for (lua_Integer number = 1; number <= declared; number++)
        merge_table(carry, number);
    for (size_t i = 0; i < core->handle_types.count; i++)
        copy_handle_data(carry, core->handle_types.items[i]);
    carry->holder = "the script";
    values_push_live_tables(carry->old.L);
    values_push_live_tables(carry->new.L);
    copy_whole_table(carry);
    check_coroutines(carry);
}

// It leaves one more table on the stack, for the caller to name.
static Side open_side(lua_State *L) {
    int baseline = baseline_push(L);
    lua_newtable(L);
    lua_newtable(L);
    return (Side){L, baseline, lua_gettop(L) - 1};
}

bool script_carry(Script *script, Script *old, Error *why_not) {
    Carry carry = {open_side(old->L), open_side(core_enter(script)), .why_not = why_not};
    carry.numbers = lua_gettop(old->L);
    carry.matches = lua_gettop(script->L);
    pair_declared(&carry);
    merge(&carry);
    script->core->next_serial = old->core->next_serial;
    lua_settop(old->L, carry.old.baseline - 1);
    lua_settop(script->L, carry.new.baseline - 1);
    return !carry.failed;
}
