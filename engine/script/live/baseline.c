#include "script/live/baseline.h"

// Loading's objects keep lower serials than play's, whatever a reload adds.
#define FIRST_SERIAL_OF_PLAY ((uint64_t)1 << 32U)

static const char PARTS[BASELINE_PARTS], ROOTS[ROOT_COUNT];

// Where things are on the stack while it is taken.
typedef struct {
    lua_State *L;
    int parts;
    int seen;  // the engine's own tables, which are searched but not copied
    int queue; // objects to look into, each followed by whether the script can reach it
    lua_Integer queued;
} Walk;

void baseline_push_root(lua_State *L, Root root) {
    if (root == ROOT_GLOBALS)
        lua_pushglobaltable(L);
    else
        api_push_table(L, &ROOTS[root]);
}

int baseline_push(lua_State *L) {
    luaL_checkstack(L, 3 * LUA_MINSTACK, NULL);
    for (int part = 0; part < BASELINE_PARTS; part++)
        api_push_table(L, &PARTS[part]);
    return lua_gettop(L) - BASELINE_PARTS + 1;
}

// Taking it.

static void enqueue(Walk *walk, int object, bool reachable) {
    lua_pushvalue(walk->L, object);
    lua_rawseti(walk->L, walk->queue, ++walk->queued);
    lua_pushboolean(walk->L, reachable);
    lua_rawseti(walk->L, walk->queue, ++walk->queued);
}

// Adds `name` to the object's entry in a table. True if it had none.
static bool add_name(lua_State *L, int table, int object, Hash name) {
    lua_pushvalue(L, object);
    bool is_new = lua_rawget(L, table) == LUA_TNIL;
    name += (Hash)lua_tointeger(L, -1);
    lua_copy(L, object, -1);
    lua_pushinteger(L, (lua_Integer)name);
    lua_rawset(L, table);
    return is_new;
}

// The walk has no order, so an object's name is the sum of all those that it goes by.
static void meet(Walk *walk, int object, Hash name, bool reachable) {
    lua_State *L = walk->L;
    if (!heap_serial(L, object) || lua_tothread(L, object) == L)
        return;
    bool engines = !reachable && lua_istable(L, object);
    if (add_name(L, engines ? walk->seen : walk->parts + BASELINE_NAMES, object,
                 reachable ? name : 0))
        enqueue(walk, object, !engines);
}

static Hash name_of_key(lua_State *L, int key) {
    if (lua_type(L, key) == LUA_TSTRING)
        return hash_bytes(HASH_START, lua_tostring(L, key), lua_rawlen(L, key));
    return hash_number(HASH_START, lua_tonumber(L, key));
}

static void look_into_table(Walk *walk, int table, bool reachable) {
    lua_State *L = walk->L;
    int copy = table + 1, key = table + 2;
    lua_createtable(L, reachable ? (int)lua_rawlen(L, table) & 0xFFFFF : 0, 0);
    for (lua_pushnil(L); lua_next(L, table); lua_settop(L, key)) {
        if (lua_type(L, key) >= LUA_TTABLE)
            meet(walk, key, 0, reachable);
        if (lua_type(L, key + 1) >= LUA_TTABLE)
            meet(walk, key + 1, reachable ? name_of_key(L, key) : 0, reachable);
        lua_pushvalue(L, key);
        lua_insert(L, -2);
        if (reachable)
            lua_rawset(L, copy);
    }
    if (!reachable)
        return;
    lua_pushvalue(L, table);
    lua_pushvalue(L, copy);
    lua_rawset(L, walk->parts + BASELINE_COPIES);
    lua_pushvalue(L, table);
    if (!lua_getmetatable(L, table))
        return;
    meet(walk, lua_gettop(L), 0, true);
    lua_rawset(L, walk->parts + BASELINE_METATABLES);
}

static void look_into_coroutine(Walk *walk, int object) {
    lua_State *L = walk->L, *coroutine = lua_tothread(L, object);
    int list = walk->parts + BASELINE_COROUTINES;
    lua_pushvalue(L, object);
    lua_rawseti(L, list, (lua_Integer)lua_rawlen(L, list) + 1);
    if (lua_status(coroutine) != LUA_OK || lua_gettop(coroutine) == 0)
        return;
    lua_pushvalue(coroutine, 1); // the function that it has yet to start
    lua_xmove(coroutine, L, 1);
    meet(walk, object + 1, 0, true);
}

// Notes the oldest function that has each variable, which is the same one in every run. True if
// the variable is new.
static bool note_holder(Walk *walk, int function, int upvalue) {
    lua_State *L = walk->L;
    int holders = walk->parts + BASELINE_VARIABLES;
    void *id = lua_upvalueid(L, function, upvalue);
    bool is_new = lua_rawgetp(L, holders, id) == LUA_TNIL;
    if (is_new || *heap_serial(L, function) < *heap_serial(L, -1)) {
        lua_pushvalue(L, function);
        lua_rawsetp(L, holders, id);
    }
    lua_pop(L, 1);
    return is_new;
}

// Every file has the globals as its _ENV, and how many files there are should not matter.
static Hash name_of_variable(const char *name) {
    return string_equal(name, "_ENV") ? 0 : hash_string(HASH_START, name);
}

static void look_into_function(Walk *walk, int function) {
    lua_State *L = walk->L;
    bool is_lua = !lua_iscfunction(L, function);
    const char *name = NULL;
    for (int i = 1; (name = lua_getupvalue(L, function, i)); i++, lua_pop(L, 1))
        if (!is_lua || note_holder(walk, function, i))
            meet(walk, function + 1, name_of_variable(name), is_lua);
}

static void walk_from_roots(Walk *walk) {
    lua_State *L = walk->L;
    int object = lua_gettop(L) + 1;
    for (Root root = 0; root < ROOT_COUNT; root++, lua_pop(L, 1)) {
        baseline_push_root(L, root);
        meet(walk, object, 0, true);
    }
    lua_pushvalue(L, LUA_REGISTRYINDEX);
    meet(walk, object, 0, false);
    while (walk->queued > 0) {
        lua_settop(L, object - 1);
        lua_rawgeti(L, walk->queue, walk->queued--);
        bool reachable = lua_toboolean(L, -1);
        lua_pop(L, 1);
        int type = lua_rawgeti(L, walk->queue, walk->queued--);
        if (type == LUA_TTABLE)
            look_into_table(walk, object, reachable);
        else if (type == LUA_TFUNCTION)
            look_into_function(walk, object);
        else
            look_into_coroutine(walk, object);
    }
    lua_settop(L, object - 1);
}

static void list_variables_of(lua_State *L, int parts, int function) {
    Core *core = core_of(L);
    size_t file = api_place_of(L, function).file;
    const char *name = NULL;
    for (int i = 1; (name = lua_getupvalue(L, function, i)); i++, lua_settop(L, function)) {
        lua_rawgetp(L, parts + BASELINE_VARIABLES, lua_upvalueid(L, function, i));
        if (!lua_rawequal(L, -1, function))
            continue;
        *API_PUSH(L, &core->variables) = (Variable){name, file, i};
        lua_rawseti(L, parts + BASELINE_HOLDERS, (lua_Integer)core->variables.count);
        lua_rawseti(L, parts + BASELINE_VALUES, (lua_Integer)core->variables.count);
    }
}

// In the order in which their functions were made, which tells apart those of the same name.
static void list_variables(lua_State *L, int parts) {
    int functions = lua_gettop(L) + 1;
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, parts + BASELINE_VARIABLES); lua_rawset(L, functions))
        lua_pushboolean(L, true);
    order_push_keys(L, functions);
    for (int i = 1; lua_rawgeti(L, functions + 1, i) != LUA_TNIL; i++, lua_pop(L, 1))
        list_variables_of(L, parts, functions + 2);
}

void baseline_take(lua_State *L) {
    int top = lua_gettop(L);
    luaL_checkstack(L, 3 * LUA_MINSTACK, NULL);
    for (int i = 0; i < BASELINE_PARTS + 2; i++)
        lua_newtable(L);
    Walk walk = {L, top + 1, top + BASELINE_PARTS + 1, top + BASELINE_PARTS + 2, 0};
    walk_from_roots(&walk);
    list_variables(L, walk.parts);
    lua_settop(L, top + BASELINE_PARTS);
    for (int part = BASELINE_PARTS; part-- > 0;)
        lua_rawsetp(L, LUA_REGISTRYINDEX, &PARTS[part]);
    vm_of(L)->next_serial = FIRST_SERIAL_OF_PLAY;
}

// Comparing with it.

void baseline_push_variable(lua_State *L, int baseline, size_t variable) {
    lua_rawgeti(L, baseline + BASELINE_HOLDERS, (lua_Integer)variable + 1);
    lua_getupvalue(L, -1, core_of(L)->variables.items[variable].upvalue);
    lua_remove(L, -2);
    lua_rawgeti(L, baseline + BASELINE_VALUES, (lua_Integer)variable + 1);
}

void baseline_push_metatable(lua_State *L, int baseline, int table) {
    if (!lua_getmetatable(L, table))
        lua_pushnil(L);
    lua_pushvalue(L, table);
    lua_rawget(L, baseline + BASELINE_METATABLES);
}

static bool is_nan(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TNUMBER && !lua_rawequal(L, index, index);
}

bool baseline_same(lua_State *L) {
    if (lua_rawequal(L, -1, -2))
        return lua_isinteger(L, -1) == lua_isinteger(L, -2);
    return is_nan(L, -1) && is_nan(L, -2);
}

void baseline_each_change(lua_State *L, int table, int copy, ChangeVisitor *visit, void *context) {
    for (lua_pushnil(L); lua_next(L, copy); lua_pop(L, 2)) {
        lua_pushvalue(L, -2);
        lua_rawget(L, table);
        lua_insert(L, -2);
        if (!baseline_same(L))
            visit(L, context);
    }
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 2)) {
        lua_pushvalue(L, -2);
        if (lua_rawget(L, copy) == LUA_TNIL)
            visit(L, context);
    }
}
