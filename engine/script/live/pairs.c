#include "script/live/pairs.h"

static lua_Integer number_of(const Pairs *pairs, int old_value) {
    lua_State *L = pairs->old.L;
    lua_pushvalue(L, old_value);
    lua_rawget(L, pairs->numbers);
    lua_Integer number = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return number;
}

void pairs_add(Pairs *pairs, int old_value) {
    lua_State *L = pairs->old.L;
    lua_pushvalue(L, old_value);
    lua_rawseti(L, pairs->old.objects, ++pairs->count);
    lua_pushvalue(L, old_value);
    lua_pushinteger(L, pairs->count);
    lua_rawset(L, pairs->numbers);
    lua_pushvalue(pairs->new.L, -1);
    lua_rawseti(pairs->new.L, pairs->new.objects, pairs->count);
}

bool pairs_push_counterpart(const Pairs *pairs, int old_value) {
    lua_State *old = pairs->old.L, *L = pairs->new.L;
    const Handle *handle = handle_at(old, old_value);
    if (heap_serial(old, old_value))
        return lua_rawgeti(L, pairs->new.objects, number_of(pairs, old_value)) != LUA_TNIL;
    if (handle)
        handle_push(L, handle->type, handle->id);
    else if (lua_type(old, old_value) == LUA_TSTRING)
        lua_pushlstring(L, lua_tostring(old, old_value), lua_rawlen(old, old_value));
    else if (lua_isinteger(old, old_value))
        lua_pushinteger(L, lua_tointeger(old, old_value));
    else if (lua_isnumber(old, old_value))
        lua_pushnumber(L, lua_tonumber(old, old_value));
    else if (lua_isboolean(old, old_value))
        lua_pushboolean(L, lua_toboolean(old, old_value));
    else if (lua_iscfunction(old, old_value))
        lua_pushcfunction(L, lua_tocfunction(old, old_value));
    else
        lua_pushnil(L);
    return true;
}

// Pairing.

// Pops a value from each stack.
static void pair_if_alike(Pairs *pairs) {
    lua_State *old = pairs->old.L, *L = pairs->new.L;
    int value = lua_gettop(old);
    if (lua_type(old, value) == lua_type(L, -1) && heap_serial(old, value) &&
        !number_of(pairs, value))
        pairs_add(pairs, value);
    lua_pop(old, 1);
    lua_pop(L, 1);
}

bool pairs_push_first_entries(const Pairs *pairs, lua_Integer number) {
    lua_rawgeti(pairs->old.L, pairs->old.objects, number);
    return lua_rawget(pairs->old.L, pairs->old.baseline + BASELINE_COPIES) != LUA_TNIL;
}

// Pushes the first object in the list of keys on top of the stack after `*position`, or nil.
static bool push_next_object(lua_State *L, lua_Integer *position) {
    while (lua_rawgeti(L, -1, ++*position) != LUA_TNIL && !heap_serial(L, -1))
        lua_pop(L, 1);
    return !lua_isnil(L, -1);
}

// The members of a set may have no name at all, so they go by age.
static void pair_keys(Pairs *pairs, int old_table, int table) {
    lua_State *old = pairs->old.L, *L = pairs->new.L;
    int old_top = lua_gettop(old), top = lua_gettop(L);
    lua_Integer old_position = 0, position = 0;
    order_push_keys(old, old_table);
    order_push_keys(L, table);
    while (push_next_object(old, &old_position) && push_next_object(L, &position))
        pair_if_alike(pairs);
    lua_settop(old, old_top);
    lua_settop(L, top);
}

static void pair_entries(Pairs *pairs, int old_table, int table) {
    lua_State *old = pairs->old.L;
    int key = lua_gettop(old) + 1;
    bool keys_paired = false;
    for (lua_pushnil(old); lua_next(old, old_table); lua_settop(old, key)) {
        if (!keys_paired && heap_serial(old, key) && !number_of(pairs, key)) {
            pair_keys(pairs, old_table, table);
            keys_paired = true;
        }
        if (!heap_serial(old, key + 1))
            continue;
        pairs_push_counterpart(pairs, key);
        lua_rawget(pairs->new.L, table);
        pair_if_alike(pairs);
    }
}

static void pair_contents(Pairs *pairs, lua_Integer number) {
    lua_State *old = pairs->old.L, *L = pairs->new.L;
    int old_table = lua_gettop(old) + 1, table = lua_gettop(L) + 1;
    lua_rawgeti(old, pairs->old.objects, number);
    lua_rawgeti(L, pairs->new.objects, number);
    if (pairs_push_first_entries(pairs, number)) {
        pair_entries(pairs, old_table + 1, table);
        baseline_push_metatable(old, pairs->old.baseline, old_table);
        if (lua_getmetatable(L, table))
            pair_if_alike(pairs);
    }
    lua_settop(old, old_table - 1);
    lua_settop(L, table - 1);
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

static void match_variables(Pairs *pairs) {
    lua_State *L = pairs->new.L;
    const Core *old = core_of(pairs->old.L), *new = core_of(L);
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
            lua_rawgeti(L, pairs->new.baseline + BASELINE_VALUES, lua_tointeger(L, -1));
            lua_rawgeti(pairs->old.L, pairs->old.baseline + BASELINE_VALUES, (lua_Integer)i + 1);
            pair_if_alike(pairs);
        }
        lua_rawseti(L, pairs->matches, (lua_Integer)i + 1);
    }
    lua_settop(L, identities - 1);
}

// It leaves one more table on the stack, for the caller to name.
static Side open_side(lua_State *L) {
    int baseline = baseline_push(L);
    lua_newtable(L);
    lua_newtable(L);
    return (Side){L, baseline, lua_gettop(L) - 1};
}

Pairs pairs_open(lua_State *old, lua_State *new) {
    Pairs pairs = {.old = open_side(old), .new = open_side(new)};
    pairs.numbers = lua_gettop(old);
    pairs.matches = lua_gettop(new);
    for (Root root = 0; root < ROOT_COUNT; root++) {
        baseline_push_root(old, root);
        baseline_push_root(new, root);
        pair_if_alike(&pairs);
    }
    match_variables(&pairs);
    for (lua_Integer number = 1; number <= pairs.count; number++)
        pair_contents(&pairs, number);
    return pairs;
}

void pairs_close(const Pairs *pairs) {
    lua_settop(pairs->old.L, pairs->old.baseline - 1);
    lua_settop(pairs->new.L, pairs->new.baseline - 1);
}
