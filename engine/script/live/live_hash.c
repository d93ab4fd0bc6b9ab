// Hashes what play has done to the script's data. Tables have no order, so the hash is a sum over
// their entries, each of which is mixed with a name for the table that it is in.
#include "script/live/baseline.h"

#define METATABLE_KEY HASH_START

typedef struct {
    lua_State *L;
    int baseline;
    int digests; // each object that play made, to a hash of its plain entries
    int queue;   // those whose entries are still to be added
    lua_Integer queued;
    Hash owner; // the name of the table whose changes are being visited
    uint64_t sum;
} Hasher;

static Hash hash_plain(lua_State *L, int index) {
    int type = lua_type(L, index);
    guard_spend(4 + (type == LUA_TSTRING ? lua_rawlen(L, index) : 0));
    Hash hash = hash_integer(HASH_START, (uint64_t)type);
    if (type == LUA_TSTRING)
        return hash_bytes(hash, lua_tostring(L, index), lua_rawlen(L, index));
    if (type == LUA_TNUMBER) // the second part tells apart integers that no double can
        return hash_integer(hash_number(hash, lua_tonumber(L, index)),
                            (uint64_t)lua_tointeger(L, index));
    const Handle *handle = handle_at(L, index);
    if (handle)
        return hash_integer(hash_string(hash, handle->type->name), (uint64_t)handle->id);
    return hash_integer(hash, (uint64_t)lua_toboolean(L, index));
}

static Hash digest(lua_State *L, int object) {
    uint64_t sum = hash_plain(L, object);
    if (lua_istable(L, object))
        for (lua_pushnil(L); lua_next(L, object); lua_pop(L, 1))
            sum += hash_integer(hash_plain(L, -2), hash_plain(L, -1));
    return sum;
}

static bool find_name(lua_State *L, int table, int object, Hash *name) {
    lua_pushvalue(L, object);
    bool found = lua_rawget(L, table) != LUA_TNIL;
    *name = (Hash)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return found;
}

static Hash hash_value(Hasher *hasher, int index) {
    lua_State *L = hasher->L;
    Hash name = 0;
    index = lua_absindex(L, index);
    if (!heap_serial(L, index))
        return hash_plain(L, index);
    if (find_name(L, hasher->baseline + BASELINE_NAMES, index, &name) ||
        find_name(L, hasher->digests, index, &name))
        return name;
    name = digest(L, index);
    lua_pushvalue(L, index);
    lua_pushinteger(L, (lua_Integer)name);
    lua_rawset(L, hasher->digests);
    lua_pushvalue(L, index);
    lua_rawseti(L, hasher->queue, ++hasher->queued);
    return name;
}

static void add_entry(Hasher *hasher, Hash owner, Hash key, int value) {
    hasher->sum += hash_integer(hash_integer(owner, key), hash_value(hasher, value));
}

static void add_table(Hasher *hasher, Hash owner, int table) {
    lua_State *L = hasher->L;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        add_entry(hasher, owner, hash_value(hasher, -2), -1);
    if (!lua_getmetatable(L, table))
        return;
    add_entry(hasher, owner, METATABLE_KEY, -1);
    lua_pop(L, 1);
}

static void add_closure(Hasher *hasher, int function) {
    lua_State *L = hasher->L;
    const char *name = NULL;
    for (int i = 1; (name = lua_getupvalue(L, function, i)); i++, lua_pop(L, 2))
        if (lua_rawgetp(L, hasher->baseline + BASELINE_VARIABLES, lua_upvalueid(L, function, i)) ==
            LUA_TNIL)
            add_entry(hasher, 0, hash_string(HASH_START, name), -2);
}

// Lua's own temporaries have names in brackets.
static void add_frame(Hasher *hasher, lua_State *coroutine, lua_Debug *frame) {
    lua_State *L = hasher->L;
    const char *name = NULL;
    for (int i = 1; (name = lua_getlocal(coroutine, frame, i)); i++, lua_pop(L, 1)) {
        lua_xmove(coroutine, L, 1);
        if (*name != '(')
            add_entry(hasher, 0, hash_string(HASH_START, name), -1);
    }
    lua_getinfo(coroutine, "f", frame);
    lua_xmove(coroutine, L, 1);
    add_closure(hasher, lua_gettop(L));
    lua_pop(L, 1);
}

static void add_coroutine(Hasher *hasher, lua_State *coroutine) {
    lua_Debug frame;
    luai_note_thread(coroutine);
    if (lua_status(coroutine) != LUA_YIELD || !lua_checkstack(coroutine, 1))
        return;
    for (int level = 0; lua_getstack(coroutine, level, &frame); level++)
        add_frame(hasher, coroutine, &frame);
}

static void add_queued(Hasher *hasher) {
    lua_State *L = hasher->L;
    int object = lua_gettop(L) + 1;
    for (; hasher->queued > 0; lua_pop(L, 1)) {
        int type = lua_rawgeti(L, hasher->queue, hasher->queued--);
        if (type == LUA_TTABLE)
            add_table(hasher, hash_value(hasher, object), object);
        else if (type == LUA_TFUNCTION)
            add_closure(hasher, object);
        else
            add_coroutine(hasher, lua_tothread(L, object));
    }
}

// Where play's data is.

static void add_variables(Hasher *hasher) {
    lua_State *L = hasher->L;
    const Core *core = core_of(L);
    for (size_t i = 0; i < core->variables.count; i++, lua_pop(L, 2)) {
        const Variable *variable = &core->variables.items[i];
        baseline_push_variable(L, hasher->baseline, i);
        if (!baseline_same(L) && !core->files.items[variable->file].is_look)
            add_entry(hasher, 0, hash_string(HASH_START, variable->name), -2);
    }
}

static void add_change(lua_State *L, void *context) {
    Hasher *hasher = context;
    add_entry(hasher, hasher->owner, hash_value(hasher, lua_gettop(L) - 2), -2);
}

static void add_declared_tables(Hasher *hasher) {
    lua_State *L = hasher->L;
    int table = lua_gettop(L) + 1;
    for (lua_pushnil(L); lua_next(L, hasher->baseline + BASELINE_COPIES); lua_settop(L, table)) {
        hasher->owner = hash_value(hasher, table);
        baseline_each_change(L, table, table + 1, add_change, hasher);
        baseline_push_metatable(L, hasher->baseline, table);
        if (!baseline_same(L))
            add_entry(hasher, hasher->owner, METATABLE_KEY, -2);
    }
}

static void add_declared_coroutines(Hasher *hasher) {
    lua_State *L = hasher->L;
    for (lua_pushnil(L); lua_next(L, hasher->baseline + BASELINE_COROUTINES); lua_pop(L, 1))
        add_coroutine(hasher, lua_tothread(L, -1));
}

static void add_timer_arguments(Hasher *hasher) {
    lua_State *L = hasher->L;
    timer_push_all_arguments(L);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        if (!timer_is_for_show(lua_tointeger(L, -2)))
            add_entry(hasher, 0, hash_plain(L, -2), -1);
    lua_pop(L, 1);
}

static void add_handle_data(Hasher *hasher, const HandleType *type) {
    lua_State *L = hasher->L;
    int handle = lua_gettop(L) + 3;
    handles_push_all(L, type);
    for (lua_pushnil(L); lua_next(L, -2); lua_settop(L, handle - 1))
        if (handle_at(L, handle) && lua_getiuservalue(L, handle, 1) == LUA_TTABLE)
            add_table(hasher, hash_plain(L, handle), handle + 1);
    lua_pop(L, 1);
}

static uint64_t hash_live_data(Script *script) {
    lua_State *L = core_enter(script);
    Core *core = script->core;
    int baseline = baseline_push(L);
    heap_push_own_table(L, 0, 0);
    heap_push_own_table(L, 0, 0);
    Hasher hasher = {L, baseline, lua_gettop(L) - 1, lua_gettop(L), 0, 0, 0};
    add_variables(&hasher);
    add_declared_tables(&hasher);
    add_declared_coroutines(&hasher);
    add_timer_arguments(&hasher);
    for (size_t i = 0; i < core->handle_types.count; i++)
        add_handle_data(&hasher, core->handle_types.items[i]);
    add_queued(&hasher);
    lua_settop(L, baseline - 1);
    return hasher.sum;
}

Hash script_hash(Script *script, Hash hash) {
    Core *core = script->core;
    if (!core->hash_is_known)
        core->live_hash = hash_live_data(script);
    core->hash_is_known = true;
    return hash_integer(hash, core->live_hash);
}
