// Points everything at the objects that go on. Most of the new load is dropped in favour of play's
// objects, so only its remainder needs looking at. The whole heap does only if some of play's
// objects were replaced, which takes an edit.
#include "script/live/change.h"

static GCObject *survivor(const LiveChange *change, GCObject *object) {
    uintptr_t id = pointer_map_get(&change->new.baseline->ids, object);
    if (id)
        return loaded(&change->new, (ObjectId)(id - 1))->live;
    uintptr_t replacement = pointer_map_get(&change->replaced, object);
    return replacement ? (GCObject *)replacement : object; // NOLINT: the map holds addresses
}

static TValue redirected(const LiveChange *change, const TValue *value) {
    return is_object(value) ? value_of_object(survivor(change, gcvalue(value))) : *value;
}

static void redirect_slot(const LiveChange *change, TValue *slot) {
    TValue value = redirected(change, slot);
    if (is_object(slot) && gcvalue(&value) != gcvalue(slot))
        slot_write(change->L, slot, value);
}

// Changing a key would disturb the walk, so those entries are gathered first.
static void redirect_table(LiveChange *change, Table *table) {
    Members *moving = &change->members;
    TValue key, *value;
    moving->count = 0;
    for (size_t slot = 0; (value = table_step(table, &slot, &key));) {
        redirect_slot(change, value);
        if (is_object(&key) && survivor(change, gcvalue(&key)) != gcvalue(&key))
            *TRACKED_PUSH(change->arena, moving) = (Member){key, *value};
    }
    for (size_t i = 0; i < moving->count; i++) {
        table->keys = NULL;
        key = redirected(change, &moving->items[i].key);
        table_write(change->L, table, &moving->items[i].key, NIL);
        table_write(change->L, table, &key, moving->items[i].value);
    }
    if (table->metatable &&
        survivor(change, obj2gco(table->metatable)) != obj2gco(table->metatable))
        table_write(change->L, table, &NIL,
                    value_of_object(survivor(change, obj2gco(table->metatable))));
}

static void redirect_function(const LiveChange *change, LClosure *function) {
    for (int i = 0; i < function->nupvalues; i++) {
        GCObject *variable = survivor(change, obj2gco(function->upvals[i]));
        if (variable == obj2gco(function->upvals[i]))
            continue;
        function->upvals[i] = gco2upv(variable);
        luai_note(change->L, &function->upvals[i]);
    }
}

// The hash is not trusted alone: a script could forge it, and a call would then resume in other
// code.
static bool same_instructions(const Proto *a, const Proto *b) {
    return a->body == b->body && a->sizecode == b->sizecode && a->maxstacksize == b->maxstacksize &&
           a->is_vararg == b->is_vararg && a->numparams == b->numparams &&
           memcmp(a->code, b->code, (size_t)a->sizecode * sizeof *a->code) == 0;
}

// A call that is under way finishes with the code that it began with. If that has only moved in its
// file, the call moves with it.
static void redirect_call(const LiveChange *change, CallInfo *call) {
    LClosure *old = ci_func(call), *new = gco2lcl(survivor(change, obj2gco(old)));
    redirect_function(change, old);
    if (old == new || !same_instructions(old->p, new->p) || old->nupvalues != new->nupvalues ||
        memcmp(old->upvals, new->upvals, old->nupvalues * sizeof(UpVal *)) != 0)
        return;
    call->u.l.savedpc = new->p->code + (call->u.l.savedpc - old->p->code);
    luai_note(change->L, call);
    slot_write(change->L, s2v(call->func.p), value_of_object(new));
}

static void redirect_coroutine(const LiveChange *change, lua_State *thread) {
    CallInfo *call = thread->ci;
    for (StkId slot = thread->top.p; slot-- > thread->stack.p;) {
        while (call->func.p > slot)
            call = call->previous;
        if (call->func.p == slot && isLua(call))
            redirect_call(change, call);
        else
            redirect_slot(change, s2v(slot));
    }
}

static void redirect(LiveChange *change, GCObject *object) {
    guard_renew(); // each object is redirected once
    if (object->tt == LUA_VTABLE)
        redirect_table(change, gco2t(object));
    else if (object->tt == LUA_VLCL)
        redirect_function(change, gco2lcl(object));
    else if (object->tt == LUA_VUPVAL)
        redirect_slot(change, gco2upv(object)->v.p);
    else if (object->tt == LUA_VTHREAD)
        redirect_coroutine(change, gco2th(object));
    for (int i = 0; object->tt == LUA_VCCL && i < gco2ccl(object)->nupvalues; i++)
        redirect_slot(change, &gco2ccl(object)->upvalue[i]);
}

// An object that replaces another takes its age. One that is new counts as made now.
static void number_newcomer(LiveChange *change, ObjectId id, uint64_t first_serial) {
    Vm *vm = vm_of(change->L);
    ObjectId partner = change->new.partners.items[id];
    TValue value = value_of_object(loaded(&change->new, id)->live);
    uint64_t *serial = value_serial(&value);
    if (!serial)
        return;
    if (partner == NO_OBJECT) {
        *serial += first_serial;
        vm->next_serial = first_serial + change->new.baseline->made;
    } else {
        value = value_of_object(loaded(&change->old, partner)->live);
        *serial = *value_serial(&value);
    }
}

static bool is_newcomer(const LiveChange *change, ObjectId id) {
    ObjectId partner = change->new.partners.items[id];
    return partner == NO_OBJECT ||
           loaded(&change->old, partner)->live != loaded(&change->new, id)->live;
}

void change_redirect(LiveChange *change) {
    global_State *state = G(change->L);
    const Baseline *baseline = change->new.baseline;
    uint64_t first_serial = vm_of(change->L)->next_serial;
    for (ObjectId id = 0; id < baseline->objects.count; id++) {
        if (!is_newcomer(change, id))
            continue;
        number_newcomer(change, id, first_serial);
        redirect(change, baseline->objects.items[id].live);
    }
    for (size_t i = 0; i < baseline->engine_tables.count; i++)
        redirect_table(change, baseline->engine_tables.items[i]);
    state->mt[LUA_TSTRING] = gco2t(loaded(&change->new, baseline->string_metatable)->live);
    if (change->replaced.count == 0)
        return;
    for (GCObject *object = state->allgc; object; object = object->next)
        if (object != obj2gco(vm_of(change->L)->anchors) && object != obj2gco(state->mainthread))
            redirect(change, object);
}
