// Lua's own table.sort picks pivots by the clock. This one keeps ties in order.
#include "script/vm/core.h"

#include <limits.h>

enum { SORT_TABLE = 1, SORT_COMPARISON, SORT_COPY };

static bool sorts_before(lua_State *L, int a, int b) {
    luai_step(L);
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

static void merge_sort(lua_State *L, int *items, int *spare, int count) {
    int half = count / 2;
    if (half == 0)
        return;
    merge_sort(L, items, spare, half);
    merge_sort(L, items + half, spare, count - half);
    if (!sorts_before(L, items[half], items[half - 1]))
        return;
    memcpy(spare, items, (size_t)half * sizeof *items);
    for (int left = 0, right = half, next = 0; left < half; next++) {
        bool take_right = right < count && sorts_before(L, items[right], spare[left]);
        items[next] = take_right ? items[right++] : spare[left++];
    }
}

// Pushes the memory for, and gives, the numbers from 1 to `count` in sorted order.
static const int *push_order(lua_State *L, int count) {
    int *order = lua_newuserdatauv(L, 2 * (size_t)count * sizeof *order, 0);
    for (int i = 0; i < count; i++)
        order[i] = i + 1;
    merge_sort(L, order, order + count, count);
    return order;
}

int table_sort(lua_State *L) {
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
        lua_geti(luai_step(L), SORT_TABLE, i);
        lua_rawseti(L, SORT_COPY, i);
    }
    const int *order = push_order(L, (int)count);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, SORT_COPY, order[i]);
        lua_seti(L, SORT_TABLE, i + 1);
    }
    return 0;
}
