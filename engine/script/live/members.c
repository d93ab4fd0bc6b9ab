#include "script/live/members.h"

// The library keeps its working state in userdata and in the engine's own tables. It is no value of
// the script's, and differs from run to run.
static bool is_internal(const TValue *value) {
    return (ttisfulluserdata(value) && !value_handle(value)) ||
           (ttistable(value) && hvalue(value)->serial == 0);
}

static void add(lua_State *L, Members *members, TValue key, const TValue *value) {
    *TRACKED_PUSH(vm_of(L)->arena, members) = (Member){key, *value};
}

static void add_numbered(lua_State *L, Members *members, TValue value) {
    TValue key = value_of_integer((lua_Integer)members->count + 1);
    add(L, members, key, is_internal(&value) || ttisnil(&value) ? &NIL : &value);
}

static void read_table(lua_State *L, Table *table, Members *members) {
    if (table->metatable) {
        TValue metatable = value_of_object(table->metatable);
        add(L, members, NIL, &metatable);
    }
    size_t room = table->alimit + (size_t)allocsizenode(table);
    TValue *keys = TRACKED_RESERVE(vm_of(L)->arena, &members->keys, room);
    for (size_t i = 0, count = keys_gather(L, table, keys); i < count; i++)
        add(L, members, keys[i], luaH_get(table, &keys[i]));
}

static void read_lua_function(lua_State *L, const LClosure *function, Members *members) {
    for (int i = 0; i < function->nupvalues; i++) {
        TValue variable = value_of_object(function->upvals[i]);
        add(L, members, value_of_object(function->p->upvalues[i].name), &variable);
    }
}

// What comes after internal state, such as a place in a list of keys, is internal too.
static void read_c_function(lua_State *L, const CClosure *function, Members *members) {
    for (int i = 0; i < function->nupvalues && !is_internal(&function->upvalue[i]); i++)
        add_numbered(L, members, function->upvalue[i]);
}

// Registers past these hold whatever an earlier call left there.
static int registers_in_use(const CallInfo *call) {
    const Proto *code = ci_func(call)->p;
    int pc = pcRel(call->u.l.savedpc, code), count = 0;
    if (GET_OPCODE(code->code[pc]) == OP_CALL)
        return GETARG_A(code->code[pc]);
    while (luaF_getlocalname(code, count + 1, pc))
        count++;
    return count;
}

// Where the call's function was put. A function that takes `...` has moved up from there.
static StkId start_of(const CallInfo *call) {
    const Proto *code = isLua(call) ? ci_func(call)->p : NULL;
    return call->func.p -
           (code && code->is_vararg ? call->u.l.nextraargs + code->numparams + 1 : 0);
}

static void read_coroutine(lua_State *L, const lua_State *thread, Members *members) {
    add_numbered(L, members, value_of_integer(thread->status));
    if (thread->status > LUA_YIELD)
        return;
    for (const CallInfo *call = &thread->base_ci;; call = call->next) {
        StkId end = call == thread->ci ? thread->top.p : start_of(call->next);
        if (isLua(call)) {
            add_numbered(L, members, value_of_integer(pcRel(call->u.l.savedpc, ci_func(call)->p)));
            end = call->func.p + 1 + registers_in_use(call);
        }
        for (StkId slot = start_of(call); slot < end; slot++)
            add_numbered(L, members, *s2v(slot));
        if (call == thread->ci)
            return;
    }
}

void members_read(lua_State *L, GCObject *object, Members *members) {
    members->count = 0;
    if (object->tt == LUA_VTABLE)
        read_table(L, gco2t(object), members);
    else if (object->tt == LUA_VLCL)
        read_lua_function(L, gco2lcl(object), members);
    else if (object->tt == LUA_VCCL)
        read_c_function(L, gco2ccl(object), members);
    else if (object->tt == LUA_VUPVAL)
        add(L, members, NIL, gco2upv(object)->v.p);
    else
        read_coroutine(L, gco2th(object), members);
}

void members_free(lua_State *L, Members *members) {
    TRACKED_FREE(vm_of(L)->arena, &members->keys);
    TRACKED_FREE(vm_of(L)->arena, members);
}

Hash plain_hash(lua_State *L, const TValue *value) {
    Hash hash = ttisnil(value) ? 0 : ttisstring(value) ? LUA_TSTRING : (Hash)ttypetag(value);
    if (ttisinteger(value))
        return hash_integer(hash, (uint64_t)ivalue(value));
    if (ttisstring(value))
        return hash_bytes(hash, getstr(tsvalue(value)), tsslen(tsvalue(value)));
    if (ttisfloat(value))
        return hash_number(hash + (Hash)isnan(fltvalue(value)) * HASH_START, fltvalue(value));
    if (ttislcf(value))
        return hash_integer(hash, (uint64_t)keys_function_number(L, value));
    const Handle *handle = value_handle(value);
    if (handle)
        return hash_integer(hash_string(hash, handle->type->name), (uint64_t)handle->id);
    return hash_integer(hash, 0);
}

static HeldData held_in(lua_State *L, const Member *member) {
    if (ttistable(&member->value))
        return (HeldData){hvalue(&member->value), plain_hash(L, &member->key),
                          timer_is_for_show(ivalue(&member->key))};
    const TValue *data = &uvalue(&member->value)->uv[0].uv;
    return (HeldData){ttistable(data) ? hvalue(data) : NULL, plain_hash(L, &member->value), false};
}

void held_each(lua_State *L, void (*visit)(void *context, const HeldData *held), void *context) {
    Members groups = {0}, members = {0};
    members_read(L, obj2gco(vm_of(L)->held), &groups);
    for (size_t group = 0; group < groups.count; group++) {
        members_read(L, gcvalue(&groups.items[group].value), &members);
        for (size_t i = 0; i < members.count; i++) {
            const Member *member = &members.items[i];
            if (ivalue(&member->key) == 0) // a handle type's metatable
                continue;
            HeldData held = held_in(L, member);
            if (held.table && keys_count(held.table) > 0)
                visit(context, &held);
        }
    }
    members_free(L, &groups);
    members_free(L, &members);
}
