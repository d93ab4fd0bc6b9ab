// The code of a change: which definitions of an edited file are the same, and new code for the
// functions that play has made.
#include "script/live/change.h"

static Proto *proto_at(const PointerMap *map, const Proto *key) {
    return (Proto *)pointer_map_get(map, key); // NOLINT: the map holds addresses
}

// Definitions.

static void note_enclosing(LiveChange *change, const Proto *code) {
    for (int i = 0; i < code->sizep; i++) {
        *pointer_map_add(change->arena, &change->enclosing, code->p[i]) = (uintptr_t)code;
        note_enclosing(change, code->p[i]);
    }
}

static AlignedList list_definitions(Arena *arena, const Proto *code) {
    AlignedList list = {0};
    for (int i = 0; i < code->sizep; i++)
        *TRACKED_PUSH(arena, &list) = (Aligned){code->p[i]->label, code->p[i]->body, 0, NO_OBJECT};
    return list;
}

static void match_definitions(LiveChange *change, const Proto *old, const Proto *new) {
    *pointer_map_add(change->arena, &change->successors, old) = (uintptr_t) new;
    *pointer_map_add(change->arena, &change->predecessors, new) = (uintptr_t)old;
    change_note_words(change, old, new);
    AlignedList was = list_definitions(change->arena, old),
                is = list_definitions(change->arena, new);
    align(change->arena, &was, &is, true);
    for (size_t i = 0; i < was.count; i++)
        if (was.items[i].partner != NO_OBJECT)
            match_definitions(change, old->p[i], new->p[was.items[i].partner]);
    TRACKED_FREE(change->arena, &was);
    TRACKED_FREE(change->arena, &is);
}

static void note_edited(LiveChange *change, const Proto *old) {
    const Proto *new = proto_at(&change->successors, old);
    if (!new || new->body != old->body)
        *pointer_map_add(change->arena, &change->edited_sites, site_key(luai_site(old->body, 0))) =
            1;
    for (int i = 0; i < old->sizep; i++)
        note_edited(change, old->p[i]);
}

void change_match_code(LiveChange *change) {
    const Core *core = change->new.core;
    for (const ScriptFile *file = core->files.items; file < core->files.items + core->files.count;
         file++) {
        const ScriptFile *before = file->label && file->before != NOT_FOUND
                                       ? &change->old.core->files.items[file->before]
                                       : NULL;
        change->edited |= before && before->text_hash != file->text_hash;
        if (!file->code || (before && before->code == file->code))
            continue;
        note_enclosing(change, file->code);
        if (!before || !before->code)
            continue;
        match_definitions(change, before->code, file->code);
        note_edited(change, before->code);
    }
    change_rename(change);
}

// Functions that play made.

// The file's own variable that an upvalue of the code stands for, or NULL.
static UpVal *file_variable(const LiveChange *change, const Proto *code, int upvalue) {
    const TString *name = code->upvalues[upvalue].name;
    const Proto *outer = proto_at(&change->enclosing, code);
    while (outer && !code->upvalues[upvalue].instack) {
        upvalue = code->upvalues[upvalue].idx;
        code = outer;
        outer = proto_at(&change->enclosing, code);
    }
    if (outer && outer->linedefined != 0)
        return NULL;
    int slot = outer ? code->upvalues[upvalue].idx : -1;
    const Core *core = change->new.core;
    for (size_t i = 0, file = code_file(change->L, code); i < core->variables.count; i++) {
        const FileVariable *variable = &core->variables.items[i];
        if (variable->file == file && variable->name == name && variable->slot == slot)
            return gco2upv(loaded(&change->new, change->new.baseline->variables.items[i])->live);
    }
    return NULL;
}

static UpVal *variable_for(const LiveChange *change, const LClosure *old, const Proto *code,
                           int upvalue) {
    UpVal *variable = file_variable(change, code, upvalue);
    for (int i = 0; i < old->nupvalues && !variable; i++)
        if (old->p->upvalues[i].name == code->upvalues[upvalue].name)
            variable = old->upvals[i];
    bool renamed = !variable && old->p->body == code->body && upvalue < old->nupvalues;
    return renamed ? old->upvals[upvalue] : variable;
}

static void update_function(LiveChange *change, const LClosure *old, Proto *code) {
    UpVal *variables[MAXUPVAL];
    for (int i = 0; i < code->sizeupvalues; i++) {
        if ((variables[i] = variable_for(change, old, code, i)))
            continue;
        change_notice(change, (Place){code_file(change->L, code), code->linedefined},
                      "a function that play made never had '%s', so it keeps its old code",
                      getstr(code->upvalues[i].name));
        return;
    }
    LClosure *new = luaF_newLclosure(change->L, code->sizeupvalues);
    vm_of(change->L)->next_serial--;
    new->serial = old->serial;
    new->p = code;
    memcpy(new->upvals, variables, (size_t)code->sizeupvalues * sizeof(UpVal *));
    *pointer_map_add(change->arena, &change->replaced, old) = (uintptr_t) new;
}

void change_update_code(LiveChange *change) {
    if (change->successors.count == 0)
        return;
    for (GCObject *object = G(change->L)->allgc; object; object = object->next) {
        Proto *code =
            object->tt == LUA_VLCL ? proto_at(&change->successors, gco2lcl(object)->p) : NULL;
        guard_renew();
        if (code && code->linedefined != 0 && !pointer_map_get(&change->replaced, object))
            update_function(change, gco2lcl(object), code);
    }
}
