// Applies what the author changed to play's objects. A member is written only if it differs between
// the two loads, so whatever play did to the others stands.
#include "script/live/change.h"

// Lua keeps only short strings once. Sharing the long ones lets the new load's copies go.
static void share_long_strings(const LiveChange *change, ObjectId old_id, ObjectId new_id) {
    const Entry *was = baseline_entries(change->old.baseline, old_id);
    Entry *is = &change->new.baseline->entries.items[loaded(&change->new, new_id)->first];
    size_t count = loaded(&change->old, old_id)->count;
    for (size_t i = 0; i < count && i < loaded(&change->new, new_id)->count; i++)
        if (is[i].value_tag == ctb(LUA_VLNGSTR) && !author_changed(change, &was[i], &is[i]))
            is[i].value = was[i].value;
}

// Tables.

static void write_entry(const TableMerge *merge, const Entry *old, const Entry *new) {
    const Baseline *was = merge->change->old.baseline, *is = merge->change->new.baseline;
    TValue key = old ? ENTRY_KEY(was, old) : ENTRY_KEY(is, new);
    table_write(merge->change->L, merge->live, &key, new ? ENTRY_VALUE(is, new) : NIL);
}

// A member that play has removed stays out.
static void merge_set(const TableMerge *merge) {
    LiveChange *change = merge->change;
    for (const Entry *old = merge->old.set; old < merge->old.set_end; old++) {
        TValue key = ENTRY_KEY(change->old.baseline, old);
        const Entry *new =
            set_find(&change->new, &merge->new, change->old.partners.items[KEY_OBJECT(old)]);
        if (author_changed(change, old, new) && !isempty(luaH_get(merge->live, &key)))
            write_entry(merge, old, new);
    }
    for (const Entry *entry = merge->new.set; entry < merge->new.set_end; entry++)
        if (!change->withdrawn.items[KEY_OBJECT(entry)] &&
            !set_find(&change->old, &merge->old, change->new.partners.items[KEY_OBJECT(entry)]))
            write_entry(merge, NULL, entry);
}

static void merge_table(LiveChange *change, ObjectId id) {
    TableMerge merge = table_merge(change, id);
    if (table_stays(&merge, id))
        return;
    for (EntryPairs pairs = {&merge.old, &merge.new, merge.old.first, merge.new.first, NULL, NULL};
         entry_pairs_step(change->L, &pairs);) {
        if (!author_changed(change, pairs.old, pairs.new))
            continue;
        TValue key = pairs.old ? ENTRY_KEY(change->old.baseline, pairs.old) : NIL;
        if (!value_stays(change, id, pairs.old, pairs.new, table_member(merge.live, &key)))
            write_entry(&merge, pairs.old, pairs.new);
    }
    merge_set(&merge);
}

// Other objects.

static void merge_slots(LiveChange *change, ObjectId old_id, ObjectId new_id) {
    const Loaded *old = loaded(&change->old, old_id);
    const Entry *was = baseline_entries(change->old.baseline, old_id);
    const Entry *is = baseline_entries(change->new.baseline, new_id);
    for (size_t i = 0; i < old->count && i < loaded(&change->new, new_id)->count; i++) {
        TValue *slot =
            old->live->tt == LUA_VUPVAL ? gco2upv(old->live)->v.p : &gco2ccl(old->live)->upvalue[i];
        if (author_changed(change, &was[i], &is[i]) &&
            !value_stays(change, new_id, &was[i], &is[i], *slot))
            slot_write(change->L, slot, ENTRY_VALUE(change->new.baseline, &is[i]));
    }
}

// Adding or dropping `local` keeps play's value, unless the first value was changed too.
static bool keeps_value(const LiveChange *change, const MovedVariable *moved) {
    const Entry none = {.value_tag = LUA_VNIL};
    return !author_changed(change, moved->old ? moved->old : &none,
                           moved->new ? moved->new : &none);
}

static Table *live_globals(const LiveChange *change) {
    return gco2t(loaded(&change->old, change->old.baseline->globals)->live);
}

static void carry_to_local(void *context, const MovedVariable *moved) {
    const LiveChange *change = context;
    if (!moved->was_local && keeps_value(change, moved))
        slot_write(change->L, gco2upv(loaded(&change->new, moved->local)->live)->v.p,
                   table_member(live_globals(change), &moved->name));
}

static void carry_to_global(void *context, const MovedVariable *moved) {
    const LiveChange *change = context;
    if (moved->was_local && keeps_value(change, moved) &&
        code_find_name(change->L, tsvalue(&moved->name)).line > 0)
        table_write(change->L, live_globals(change), &moved->name,
                    *gco2upv(loaded(&change->old, moved->local)->live)->v.p);
}

// A coroutine that play has not resumed is as the new load made it, unless it has variables that
// other functions share.
static bool takes_new_coroutine(LiveChange *change, ObjectId old_id, ObjectId new_id) {
    const Loaded *old = loaded(&change->old, old_id);
    const Entry *was = baseline_entries(change->old.baseline, old_id);
    const Entry *is = baseline_entries(change->new.baseline, new_id);
    bool changed = change->edited || old->count != loaded(&change->new, new_id)->count;
    for (size_t i = 0; i < old->count && !changed; i++)
        changed = author_changed(change, &was[i], &is[i]);
    return changed && !gco2th(old->live)->openupval &&
           !baseline_is_touched(change->L, change->old.baseline, old_id, &change->members);
}

// A table takes the new constructor as its own, or the next change would not know it.
static void keep_object(lua_State *L, GCObject *old, GCObject **new) {
    if (old->tt == LUA_VTABLE && gco2t(old)->site != gco2t(*new)->site) {
        gco2t(old)->site = gco2t(*new)->site;
        luai_note(L, &gco2t(old)->site);
    }
    *new = old;
}

// The old object goes on, unless it cannot be made into the new one. From here on, the new baseline
// names whichever does.
static void choose_survivor(LiveChange *change, ObjectId old_id, ObjectId new_id) {
    GCObject *old = loaded(&change->old, old_id)->live, **new = &loaded(&change->new, new_id)->live;
    loaded(&change->new, new_id)->kept_from = loaded(&change->old, old_id)->kept_from;
    if (old->tt == LUA_VLCL ? gco2lcl(old)->p != gco2lcl(*new)->p
                            : old->tt == LUA_VTHREAD && takes_new_coroutine(change, old_id, new_id))
        *pointer_map_add(change->arena, &change->replaced, old) = (uintptr_t) * new;
    else
        keep_object(change->L, old, new);
}

static void merge_object(LiveChange *change, ObjectId old_id, ObjectId new_id) {
    lu_byte type = loaded(&change->new, new_id)->live->tt;
    guard_renew(); // each object is merged once
    share_long_strings(change, old_id, new_id);
    if (type == LUA_VTABLE)
        merge_table(change, new_id);
    else if (type == LUA_VUPVAL || type == LUA_VCCL)
        merge_slots(change, old_id, new_id);
}

// A quick test, which most objects pass.
static bool is_unchanged(const LiveChange *change, ObjectId old_id, ObjectId new_id) {
    const Entry *was = baseline_entries(change->old.baseline, old_id);
    const Entry *is = baseline_entries(change->new.baseline, new_id);
    size_t count = loaded(&change->old, old_id)->count;
    bool same = count == loaded(&change->new, new_id)->count;
    for (size_t i = 0; i < count && same; i++)
        same = was[i].key_tag == is[i].key_tag && was[i].key_tag != TAG_OBJECT &&
               was[i].value_tag != ctb(LUA_VLNGSTR) &&
               same_value(&(TValue){was[i].key, was[i].key_tag},
                          &(TValue){is[i].key, is[i].key_tag}) &&
               !author_changed(change, &was[i], &is[i]);
    return same;
}

void change_merge(LiveChange *change) {
    const ObjectId *partners = change->new.partners.items;
    ObjectIds changed = {0}, tables = {0};
    for (ObjectId id = 0; id < change->new.partners.count; id++) {
        if (partners[id] == NO_OBJECT)
            continue;
        choose_survivor(change, partners[id], id);
        if (!is_unchanged(change, partners[id], id))
            *TRACKED_PUSH(change->arena, &changed) = id;
    }
    for (size_t i = 0; i < changed.count; i++)
        if (loaded(&change->new, changed.items[i])->live->tt == LUA_VTABLE)
            *TRACKED_PUSH(change->arena, &tables) = changed.items[i];
    change_find_conflicts(change, &tables);
    change_each_moved(change, carry_to_local, change);
    for (size_t i = 0; i < changed.count; i++)
        merge_object(change, partners[changed.items[i]], changed.items[i]);
    change_each_moved(change, carry_to_global, change);
    TRACKED_FREE(change->arena, &changed);
    TRACKED_FREE(change->arena, &tables);
}
