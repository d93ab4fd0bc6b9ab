// The code of a change: which definitions of an edited file are the same, and what follows for the
// functions and tables that play has made.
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
        *SCRATCH_PUSH(arena, &list) = (Aligned){code->p[i]->label, code->p[i]->body, 0, NO_OBJECT};
    return list;
}

// Where the same code uses another constant as a key, that may be a rename.
static void note_changed_keys(LiveChange *change, const Proto *old, const Proto *new) {
    if (old->sizecode != new->sizecode || old->sizek != new->sizek ||
        memcmp(old->code, new->code, (size_t)old->sizecode * sizeof *old->code) != 0)
        return;
    for (int pc = 0; pc < old->sizecode; pc++) {
        int key = code_key_constant(old, pc);
        if (key >= 0 && ttisshrstring(&new->k[key]) &&
            tsvalue(&old->k[key]) != tsvalue(&new->k[key]))
            *SCRATCH_PUSH(change->arena, &change->renames) =
                (Rename){tsvalue(&old->k[key]), tsvalue(&new->k[key])};
    }
}

static void match_definitions(LiveChange *change, const Proto *old, const Proto *new) {
    *pointer_map_add(change->arena, &change->successors, old) = (uintptr_t) new;
    *pointer_map_add(change->arena, &change->predecessors, new) = (uintptr_t)old;
    note_changed_keys(change, old, new);
    AlignedList was = list_definitions(change->arena, old),
                is = list_definitions(change->arena, new);
    align(change->arena, &was, &is, true);
    for (size_t i = 0; i < was.count; i++)
        if (was.items[i].partner != NO_OBJECT)
            match_definitions(change, old->p[i], new->p[was.items[i].partner]);
    SCRATCH_FREE(change->arena, &was);
    SCRATCH_FREE(change->arena, &is);
}

// Renames.

static void gather_constants(Arena *arena, const Proto *code, PointerMap *words) {
    for (int i = 0; i < code->sizek; i++)
        if (ttisshrstring(&code->k[i]))
            *pointer_map_add(arena, words, tsvalue(&code->k[i])) = 1;
    for (int i = 0; i < code->sizep; i++)
        gather_constants(arena, code->p[i], words);
}

// Every short string in a load's code, and every one that is a key in its tables.
static PointerMap words_of(Arena *arena, const Load *load) {
    PointerMap words = {0};
    for (size_t i = 0; i < load->core->files.count; i++)
        if (load->core->files.items[i].code)
            gather_constants(arena, load->core->files.items[i].code, &words);
    for (ObjectId id = 0; id < load->baseline->objects.count; id++) {
        const Entry *entries = baseline_entries(load->baseline, id);
        for (size_t i = 0; i < loaded(load, id)->count && loaded(load, id)->live->tt == LUA_VTABLE;
             i++)
            if (entries[i].key_tag == ctb(LUA_VSHRSTR))
                *pointer_map_add(arena, &words, entries[i].key.gc) = 1;
    }
    return words;
}

// It is a rename only if the old word is gone and the new one was not there. Each is taken once.
static void confirm_renames(LiveChange *change) {
    PointerMap old = words_of(change->arena, &change->old),
               new = words_of(change->arena, &change->new);
    size_t kept = 0;
    for (size_t i = 0; i < change->renames.count; i++) {
        Rename rename = change->renames.items[i];
        if (pointer_map_get(&new, rename.from) || pointer_map_get(&old, rename.to))
            continue;
        *pointer_map_add(change->arena, &new, rename.from) = 1;
        *pointer_map_add(change->arena, &old, rename.to) = 1;
        change->renames.items[kept++] = rename;
    }
    change->renames.count = kept;
    SCRATCH_FREE(change->arena, &old);
    SCRATCH_FREE(change->arena, &new);
}

static void rename_keys(const LiveChange *change, Table *table) {
    for (size_t i = 0; i < change->renames.count; i++) {
        TValue from = value_of_object(change->renames.items[i].from),
               value = *luaH_get(table, &from);
        TValue to = value_of_object(change->renames.items[i].to);
        if (isempty(&value) || !isempty(luaH_get(table, &to)))
            continue;
        table_write(change->L, table, &from, G(change->L)->nilvalue);
        table_write(change->L, table, &to, value);
    }
}

// A coroutine may go on running the old code.
static void rename_constants(const LiveChange *change, Proto *code) {
    for (size_t i = 0; i < change->renames.count; i++)
        for (TValue *constant = code->k; constant < code->k + code->sizek; constant++)
            if (ttisshrstring(constant) && tsvalue(constant) == change->renames.items[i].from)
                slot_write(change->L, constant, value_of_object(change->renames.items[i].to));
}

static void rename_held(void *change, const HeldData *held) {
    rename_keys(change, held->table);
}

static void apply_renames(LiveChange *change) {
    for (size_t i = 0; i < change->renames.count; i++)
        baseline_rename(change->L, change->old.baseline, change->renames.items[i].from,
                        change->renames.items[i].to);
    for (GCObject *object = G(change->L)->allgc; object; object = object->next) {
        guard_renew();
        if (object->tt == LUA_VTABLE && gco2t(object)->serial != 0)
            rename_keys(change, gco2t(object));
        else if (object->tt == LUA_VPROTO)
            rename_constants(change, gco2p(object));
    }
    held_each(change->L, rename_held, change);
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
        if (before && before->code)
            match_definitions(change, before->code, file->code);
    }
    if (change->renames.count > 0)
        confirm_renames(change);
    if (change->renames.count > 0)
        apply_renames(change);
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
