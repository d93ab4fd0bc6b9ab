// Inline forms of the smallest functions of Lua's API, for the files that every handler's work goes
// through. Including this changes their speed and nothing else. lua.h puts its functions' names in
// brackets, so the macros leave the declarations alone.
#pragma once

#include "script/vm/vm.h"

#define STACK_INLINE __attribute__((always_inline)) static inline
// For the rare half of a function, so that the usual half need save no registers.
#define COLD __attribute__((cold, noinline))

STACK_INLINE bool stack_ends_before(const lua_State *L, int index) {
    return index > 0 && L->ci->func.p + index >= L->top.p;
}

// Nil for an index past the top.
STACK_INLINE TValue *stack_value(lua_State *L, int index) {
    if (stack_ends_before(L, index))
        return &G(L)->nilvalue;
    if (index > LUA_REGISTRYINDEX)
        return value_at(L, index);
    if (index == LUA_REGISTRYINDEX)
        return &G(L)->l_registry;
    return &clCvalue(s2v(L->ci->func.p))->upvalue[LUA_REGISTRYINDEX - index - 1];
}

STACK_INLINE TValue *stack_add(lua_State *L) {
    return s2v(L->top.p++);
}

STACK_INLINE int stack_count(const lua_State *L) {
    return (int)(L->top.p - L->ci->func.p) - 1;
}

STACK_INLINE void stack_make_room(lua_State *L, int room, const char *message) {
    if (L->top.p + room > L->ci->top.p)
        luaL_checkstack(L, room, message);
}

STACK_INLINE int stack_type(lua_State *L, int index) {
    return stack_ends_before(L, index) ? LUA_TNONE : ttype(stack_value(L, index));
}

STACK_INLINE int stack_is_true(lua_State *L, int index) {
    const TValue *value = stack_value(L, index);
    return !l_isfalse(value);
}

STACK_INLINE double stack_check_number(lua_State *L, int index) {
    const TValue *value = stack_value(L, index);
    return ttisfloat(value)     ? fltvalue(value)
           : ttisinteger(value) ? (double)ivalue(value)
                                : luaL_checknumber(L, index);
}

STACK_INLINE void stack_push_number(lua_State *L, double number) {
    setfltvalue(stack_add(L), number);
}

STACK_INLINE void stack_push_integer(lua_State *L, lua_Integer number) {
    setivalue(stack_add(L), number);
}

STACK_INLINE void stack_push_boolean(lua_State *L, bool truth) {
    stack_add(L)->tt_ = truth ? LUA_VTRUE : LUA_VFALSE;
}

STACK_INLINE int stack_push_item(lua_State *L, int index, lua_Integer number) {
    const Table *table = hvalue(stack_value(L, index));
    if ((lua_Unsigned)number - 1 >= table->alimit || isempty(&table->array[number - 1]))
        return lua_rawgeti(L, index, number);
    value_push(L, &table->array[number - 1]);
    return ttype(value_at(L, -1));
}

#define lua_gettop(L) stack_count(L)
#define luaL_checkstack(L, room, message) stack_make_room(L, room, message)
#define lua_type(L, index) stack_type(L, index)
#define lua_toboolean(L, index) stack_is_true(L, index)
#define luaL_checknumber(L, index) stack_check_number(L, index)
#define lua_pushnumber(L, number) stack_push_number(L, number)
#define lua_pushinteger(L, number) stack_push_integer(L, number)
#define lua_pushboolean(L, truth) stack_push_boolean(L, truth)
#define lua_pushvalue(L, index) value_push(L, stack_value(L, index))
#define lua_rawgeti(L, index, number) stack_push_item(L, index, number)
#undef lua_pop // no binding has a value that must be closed
#define lua_pop(L, count) ((void)((L)->top.p -= (count)))

// What `asker` remembers of the name at `index`, or NULL: see script/bind/known.h.
STACK_INLINE const size_t *stack_recall(lua_State *L, int index, const void *asker) {
    const TValue *name = stack_value(L, index);
    return ttisshrstring(name) ? known_recall(&core_of(L)->known, tsvalue(name), asker) : NULL;
}

// The string must be one that is kept from the collector for as long as the script lasts.
static inline void stack_remember(lua_State *L, int index, const void *asker, size_t meaning) {
    const TValue *name = stack_value(L, index);
    if (ttisshrstring(name)) // longer strings may each be a copy
        known_remember(&core_of(L)->known, tsvalue(name), asker, meaning);
}
