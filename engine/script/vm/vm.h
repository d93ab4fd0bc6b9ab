// A game's Lua VM, for the few files that look inside it. Those must note what they write: see
// deps/lua_hooks.h.
#pragma once

#define LUA_CORE
#include "script/vm/core.h"

#include <lapi.h>
#include <ldebug.h>
#include <ldo.h>
#include <lfunc.h>
#include <lgc.h>
#include <lobject.h>
#include <lopcodes.h>
#include <lstate.h>
#include <lstring.h>
#include <ltable.h>
#include <lvm.h>

#include <lua_inline.h>

// The value at a positive index of the running C function, or at a negative one.
static inline TValue *value_at(lua_State *L, int index) {
    return s2v(index > 0 ? L->ci->func.p + index : L->top.p + index);
}

static inline void value_push(lua_State *L, const TValue *value) {
    setobj2s(L, L->top.p, value);
    L->top.p++;
}

static inline TValue value_of_object(const void *object) {
    GCObject *header = (GCObject *)object;
    return (TValue){{.gc = header}, (lu_byte)ctb(header->tt)};
}

static inline TValue value_of_integer(lua_Integer number) {
    return (TValue){{.i = number}, LUA_VNUMINT};
}

// Tables, closures and coroutines are numbered from 1 as they are made, which gives them an order
// that does not depend on their addresses. The engine's own tables have 0. NULL for other values.
static inline uint64_t *value_serial(const TValue *value) {
    if (ttistable(value))
        return &hvalue(value)->serial;
    if (ttisLclosure(value) || ttisCclosure(value))
        return &clvalue(value)->c.serial;
    return ttisthread(value) ? &luai_extra(thvalue(value))->serial : NULL;
}

// Steps through a table in the order of its slots, from a `*slot` of 0. NULL at the end.
static inline TValue *table_step(const Table *table, size_t *slot, TValue *key) {
    size_t items = table->alimit, end = items + (size_t)allocsizenode(table);
    while (*slot < end) {
        size_t at = (*slot)++;
        TValue *value = at < items ? &table->array[at] : gval(gnode(table, at - items));
        if (isempty(value))
            continue;
        if (at < items)
            *key = value_of_integer((lua_Integer)at + 1);
        else
            *key = (TValue){keyval(gnode(table, at - items)), keytt(gnode(table, at - items))};
        return value;
    }
    return NULL;
}

// Tells a handle from other userdata.
extern const char HANDLE_MARK;

typedef struct {
    Handle handle;
    const char *mark;
} MarkedHandle;

// The handle that a value is, or NULL.
static inline const Handle *value_handle(const TValue *value) {
    if (!ttisfulluserdata(value) || uvalue(value)->nuvalue != 1 ||
        uvalue(value)->len != sizeof(MarkedHandle))
        return NULL;
    const MarkedHandle *marked = (const void *)getudatamem(uvalue(value));
    return marked->mark == &HANDLE_MARK ? &marked->handle : NULL;
}

// Stores a number or a flag that the field allows, and gives false for any other value or field.
static inline bool value_store(const TValue *value, const Field *field, void *place) {
    if (field->type == FIELD_NUMBER && ttisnumber(value) && field_allows(field, nvalue(value)))
        *(double *)place = nvalue(value);
    else if (field->type == FIELD_FLAG && ttisboolean(value))
        *(bool *)place = ttistrue(value);
    else
        return false;
    return true;
}

// Makes it 3 rather than 3.0.
static inline void value_set_whole(TValue *value, double number) {
    if (fabs(number) < 0x1p53 && (double)(lua_Integer)number == number) {
        setivalue(value, (lua_Integer)number);
    } else {
        setfltvalue(value, number);
    }
}
