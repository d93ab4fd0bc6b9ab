// Lua's own order of a table's keys follows addresses. Pipit's does not: numbers, then strings,
// booleans, handles, then tables, closures and coroutines by age, and last the library's functions.
#pragma once

#include "script/vm/vm.h"

// Negative, 0 or positive, as strcmp.
int key_compare_mixed(lua_State *L, const TValue *a, const TValue *b);

static inline int key_compare(lua_State *L, const TValue *a, const TValue *b) {
    if (ttisinteger(a) && ttisinteger(b))
        return (ivalue(a) > ivalue(b)) - (ivalue(a) < ivalue(b));
    if (ttisstring(a) && ttisstring(b) && *getstr(tsvalue(a)) != *getstr(tsvalue(b)))
        return (uint8_t)*getstr(tsvalue(a)) - (uint8_t)*getstr(tsvalue(b));
    return key_compare_mixed(L, a, b);
}

void keys_sort(lua_State *L, TValue *keys, size_t count);
// Fills `keys` with those of the table, in order, and gives how many there are.
size_t keys_gather(lua_State *L, const Table *table, TValue *keys);
size_t keys_count(const Table *table);
// The number by which one of the library's functions is known on every system, or 0.
lua_Integer keys_function_number(lua_State *L, const TValue *function);
