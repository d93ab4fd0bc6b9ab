// Lua's own pairs, next and sort give orders that change from run to run. These do not: keys come
// as numbers, strings, booleans, handles and then tables by age, and sorting keeps ties in order.
#include "script/vm/core.h"

#include <limits.h>

enum { REMEMBERED_WALKS = 8 };

static const char WALKS;

// Sorting.

typedef bool Before(void *context, int a, int b);

static void merge_sort(int *items, int *spare, int count, Before *before, void *context) {
    int half = count / 2;
    if (half == 0)
        return;
    merge_sort(items, spare, half, before, context);
    merge_sort(items + half, spare, count - half, before, context);
    if (!before(context, items[half], items[half - 1]))
        return;
    memcpy(spare, items, (size_t)half * sizeof *items);
    for (int left = 0, right = half, next = 0; left < half; next++) {
        bool take_right = right < count && before(context, items[right], spare[left]);
        items[next] = take_right ? items[right++] : spare[left++];
    }
}

// Pushes the memory for, and gives, the numbers from 1 to `count` in sorted order.
static const int *push_order(lua_State *L, int count, Before *before, void *context) {
    int *order = lua_newuserdatauv(L, 2 * (size_t)count * sizeof *order, 0);
    for (int i = 0; i < count; i++)
        order[i] = i + 1;
    merge_sort(order, order + count, count, before, context);
    return order;
}

enum { SORT_TABLE = 1, SORT_COMPARISON, SORT_COPY };

static bool sorts_before(void *context, int a, int b) {
    lua_State *L = context;
    lua_pushvalue(L, SORT_COMPARISON);
    lua_rawgeti(L, SORT_COPY, a);
    lua_rawgeti(L, SORT_COPY, b);
    bool natural = lua_isnil(L, SORT_COMPARISON);
    if (!natural)
        lua_call(L, 2, 1);
    bool before = natural ? lua_compare(L, -2, -1, LUA_OPLT) : lua_toboolean(L, -1);
    lua_pop(L, natural ? 3 : 1);
    return before;
}

int order_sort(lua_State *L) {
    luaL_checktype(L, SORT_TABLE, LUA_TTABLE);
    lua_settop(L, SORT_COMPARISON);
    if (!lua_isnil(L, SORT_COMPARISON))
        luaL_checktype(L, SORT_COMPARISON, LUA_TFUNCTION);
    lua_Integer count = luaL_len(L, SORT_TABLE);
    luaL_argcheck(L, count < INT_MAX / 2, SORT_TABLE, "array too big");
    if (count < 2)
        return 0;
    lua_createtable(L, (int)count, 0);
    for (int i = 1; i <= count; i++) {
        lua_geti(L, SORT_TABLE, i);
        lua_rawseti(L, SORT_COPY, i);
    }
    const int *order = push_order(L, (int)count, sorts_before, L);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, SORT_COPY, order[i]);
        lua_seti(L, SORT_TABLE, i + 1);
    }
    return 0;
}

// The order of keys.

typedef enum { RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_HANDLE, RANK_OBJECT, RANK_OTHER } Rank;

typedef struct {
    Rank rank;
    double number;
    const char *text;
    size_t length;
    int64_t whole;
} Key;

static Key key_at(lua_State *L, int index) {
    int type = lua_type(L, index);
    if (type == LUA_TNUMBER)
        return (Key){RANK_NUMBER, lua_tonumber(L, index), "", 0, lua_tointeger(L, index)};
    if (type == LUA_TSTRING)
        return (Key){RANK_STRING, 0, lua_tostring(L, index), lua_rawlen(L, index), 0};
    if (type == LUA_TBOOLEAN)
        return (Key){RANK_BOOLEAN, 0, "", 0, lua_toboolean(L, index)};
    const Handle *handle = handle_at(L, index);
    if (handle)
        return (Key){RANK_HANDLE, 0, handle->type->name, strlen(handle->type->name), handle->id};
    const uint64_t *serial = heap_serial(L, index);
    if (serial)
        return (Key){RANK_OBJECT, 0, "", 0, (int64_t)*serial};
    return (Key){RANK_OTHER, 0, "", 0, (int64_t)(intptr_t)lua_topointer(L, index)};
}

static bool key_before(const Key *a, const Key *b) {
    if (a->rank != b->rank)
        return a->rank < b->rank;
    if (a->number != b->number)
        return a->number < b->number;
    int bytes = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    if (bytes != 0 || a->length != b->length)
        return bytes != 0 ? bytes < 0 : a->length < b->length;
    return a->whole < b->whole;
}

static bool listed_before(void *keys, int a, int b) {
    return key_before((const Key *)keys + a - 1, (const Key *)keys + b - 1);
}

void order_push_keys(lua_State *L, int table) {
    int list = lua_gettop(L) + 1, count = 0;
    bool in_order = true;
    heap_push_own_table(L, (int)lua_rawlen(L, table) & 0xFFFF, 0);
    for (lua_pushnil(L); lua_next(L, table); lua_rawseti(L, list, count)) {
        count++;
        in_order = in_order && lua_isinteger(L, -2) && lua_tointeger(L, -2) == count;
        lua_copy(L, -2, -1);
    }
    if (in_order)
        return;
    Key *keys = lua_newuserdatauv(L, (size_t)count * sizeof *keys, 0);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, list, i + 1);
        keys[i] = key_at(L, lua_gettop(L));
        lua_pop(L, 1);
    }
    const int *order = push_order(L, count, listed_before, keys);
    heap_push_own_table(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, list, order[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_replace(L, list);
    lua_settop(L, list);
}

// Pushes the next listed key that is still in the table, and its value, and gives its position.
// At the end it pushes nothing and gives 0.
static lua_Integer push_entry_after(lua_State *L, int table, int keys, lua_Integer position) {
    while (lua_rawgeti(L, keys, ++position) != LUA_TNIL) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, table) != LUA_TNIL)
            return position;
        lua_pop(L, 2);
    }
    lua_pop(L, 1);
    return 0;
}

// What an iterator returns: the entry on top of the stack, or else nil.
static int returned(lua_State *L, bool has_entry) {
    if (!has_entry)
        lua_pushnil(L);
    return has_entry ? 2 : 1;
}

// pairs

static int step_through(lua_State *L) {
    int table = lua_upvalueindex(1), keys = lua_upvalueindex(2), cursor = lua_upvalueindex(3);
    lua_Integer position = push_entry_after(L, table, keys, lua_tointeger(L, cursor));
    lua_pushinteger(L, position);
    lua_replace(L, cursor);
    return returned(L, position > 0);
}

int order_pairs(lua_State *L) {
    lua_settop(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_insert(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushvalue(L, 1);
    order_push_keys(L, 1);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, step_through, 3);
    lua_pushvalue(L, 1);
    return 2;
}

// next. So that a walk does not sort at every step, the lists of a few tables' keys are kept, each
// with its table at -1 and the position reached at 0.

// As lua_next, by looking at every key.
static bool step_to_next_key(lua_State *L, int table) {
    int found = lua_gettop(L) + 1;
    bool first = lua_isnil(L, -1);
    Key last = key_at(L, found - 1), least = last;
    lua_pushnil(L);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        Key key = key_at(L, found + 1);
        if ((first || key_before(&last, &key)) &&
            (lua_isnil(L, found) || key_before(&key, &least))) {
            least = key;
            lua_copy(L, found + 1, found);
        }
    }
    lua_copy(L, found, found - 1);
    bool more = lua_rawget(L, table) != LUA_TNIL;
    lua_pop(L, more ? 0 : 2);
    return more;
}

bool api_next(lua_State *L, int table) {
    return core_of(L)->catches_errors ? step_to_next_key(L, lua_absindex(L, table))
                                      : lua_next(L, table);
}

// The position of the key at 2 if the list on top of the stack has just given it, or else -1.
static lua_Integer position_reached(lua_State *L) {
    int keys = lua_gettop(L);
    if (!lua_istable(L, keys))
        return -1;
    lua_rawgeti(L, keys, -1);
    lua_rawgeti(L, keys, 0);
    lua_Integer position = lua_tointeger(L, -1);
    lua_rawgeti(L, keys, position);
    bool same = position > 0 && lua_rawequal(L, -3, 1) && lua_rawequal(L, -1, 2);
    lua_settop(L, keys);
    return same ? position : -1;
}

// How many of the listed keys come no later than the one at 2, which need not be among them.
static lua_Integer count_up_to_key(lua_State *L, int keys) {
    Key wanted = key_at(L, 2);
    lua_Integer count = 0;
    for (bool past = false; !past; lua_pop(L, 1)) {
        past = lua_rawgeti(L, keys, count + 1) == LUA_TNIL;
        Key key = past ? wanted : key_at(L, lua_gettop(L));
        past = past || key_before(&wanted, &key);
        count += !past;
    }
    return count;
}

int order_next(lua_State *L) {
    enum { TABLE = 1, KEY, REMEMBERED, KEYS };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, KEY);
    lua_Integer slot = (lua_Integer)(*heap_serial(L, TABLE) % REMEMBERED_WALKS) + 1;
    api_push_table(L, &WALKS);
    if (lua_isnil(L, KEY)) {
        lua_pushboolean(L, false);
        lua_rawseti(L, REMEMBERED, slot);
        lua_pushnil(L);
        return returned(L, step_to_next_key(L, TABLE));
    }
    lua_rawgeti(L, REMEMBERED, slot);
    lua_Integer position = position_reached(L);
    if (position < 0) {
        lua_pop(L, 1);
        order_push_keys(L, TABLE);
        position = count_up_to_key(L, KEYS);
        lua_pushvalue(L, TABLE);
        lua_rawseti(L, KEYS, -1);
        lua_pushvalue(L, KEYS);
        lua_rawseti(L, REMEMBERED, slot);
    }
    position = push_entry_after(L, TABLE, KEYS, position);
    lua_pushinteger(L, position);
    lua_rawseti(L, KEYS, 0);
    return returned(L, position > 0);
}
