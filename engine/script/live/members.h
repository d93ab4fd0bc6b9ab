// Every object of a script, seen in one way: as keys and values, in an order that is the same in
// every run. The baseline, the merge and the hash all read objects through this.
//
//   a table         its metatable under nil, then its entries
//   a Lua function  its variables, by name
//   a C function    its upvalues, by number
//   a variable      its value, under nil
//   a coroutine     how it stands, and what its calls hold, by number
#pragma once

#include "script/live/pointer_map.h"
#include "script/vm/key_order.h"

static const TValue NIL = {{NULL}, LUA_VNIL};

typedef struct {
    TValue key, value;
} Member;

typedef struct {
    Member *items;
    size_t count, capacity;
    ARRAY(TValue) keys;
} Members;

void members_read(lua_State *L, GCObject *object, Members *members);
void members_free(lua_State *L, Members *members);

// Whether the value is of one of the five kinds above. The main thread is the engine's.
static inline bool is_object(const TValue *value) {
    if (ttisthread(value))
        return thvalue(value) != G(thvalue(value))->mainthread;
    return value_serial(value) || rawtt(value) == ctb(LUA_VUPVAL);
}

// NaN is the same as NaN, but 1 is not the same as 1.0.
static inline bool same_value(const TValue *a, const TValue *b) {
    if (ttisnil(a) || ttypetag(a) != ttypetag(b))
        return ttisnil(a) && ttisnil(b);
    return luaV_rawequalobj(a, b) || (ttisfloat(a) && isnan(fltvalue(a)) && isnan(fltvalue(b)));
}

// The hash of a value that is not an object.
Hash plain_hash(lua_State *L, const TValue *value);

// Play's data that the engine holds for the script: a body's own fields, or a timer's arguments.
typedef struct {
    Table *table;
    Hash owner;
    bool for_show;
} HeldData;

// Visits those that are not empty, in an order that is the same in every run.
void held_each(lua_State *L, void (*visit)(void *context, const HeldData *held), void *context);
