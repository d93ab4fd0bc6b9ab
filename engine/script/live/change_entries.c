// Reading the entries of an old and a new table side by side.
#include "script/live/change.h"

TableParts table_parts(const Baseline *baseline, ObjectId id) {
    const Entry *first = baseline_entries(baseline, id);
    TableParts parts = {first, first + baseline->objects.items[id].count, first, NULL, NULL, NULL};
    while (parts.list < parts.end &&
           !(parts.list->key_tag == LUA_VNUMINT && parts.list->key.i == 1) &&
           (parts.list->key_tag == LUA_VNIL || novariant(parts.list->key_tag) == LUA_TNUMBER))
        parts.list++;
    for (parts.list_end = parts.list; parts.list_end < parts.end &&
                                      parts.list_end->key_tag == LUA_VNUMINT &&
                                      parts.list_end->key.i == parts.list_end - parts.list + 1;)
        parts.list_end++;
    for (parts.set = parts.list_end; parts.set < parts.end && parts.set->key_tag != TAG_OBJECT;)
        parts.set++;
    for (parts.set_end = parts.set;
         parts.set_end < parts.end && parts.set_end->key_tag == TAG_OBJECT;)
        parts.set_end++;
    return parts;
}

static int compare_keys(lua_State *L, const Entry *a, const Entry *b) {
    if (a->key_tag == LUA_VNIL || b->key_tag == LUA_VNIL)
        return (b->key_tag == LUA_VNIL) - (a->key_tag == LUA_VNIL);
    if (a->key_tag == ctb(LUA_VSHRSTR) && b->key_tag == a->key_tag && a->key.gc == b->key.gc)
        return 0;
    return key_compare(L, &(TValue){a->key, a->key_tag}, &(TValue){b->key, b->key_tag});
}

bool entry_pairs_step(lua_State *L, EntryPairs *pairs) {
    if (pairs->old_next == pairs->old_parts->set)
        pairs->old_next = pairs->old_parts->set_end;
    if (pairs->new_next == pairs->new_parts->set)
        pairs->new_next = pairs->new_parts->set_end;
    bool has_old = pairs->old_next < pairs->old_parts->end;
    bool has_new = pairs->new_next < pairs->new_parts->end;
    int order = has_old && has_new ? compare_keys(L, pairs->old_next, pairs->new_next) : 0;
    pairs->old = order <= 0 && has_old ? pairs->old_next++ : NULL;
    pairs->new = order >= 0 && has_new ? pairs->new_next++ : NULL;
    return has_old || has_new;
}

// A set's entries are in order of their keys' ages.
const Entry *set_find(const Load *load, const TableParts *parts, ObjectId key) {
    const Entry *start = parts->set, *end = parts->set_end;
    while (start < end && key != NO_OBJECT) {
        const Entry *middle = start + (end - start) / 2;
        if (KEY_OBJECT(middle) == key)
            return middle;
        if (loaded(load, KEY_OBJECT(middle))->age < loaded(load, key)->age)
            start = middle + 1;
        else
            end = middle;
    }
    return NULL;
}

static const Entry *global_entry(const Baseline *baseline, const TString *name) {
    const Entry *entries = baseline_entries(baseline, baseline->globals);
    for (size_t i = 0; i < baseline->objects.items[baseline->globals].count; i++)
        if (entries[i].key_tag == ctb(LUA_VSHRSTR) && entries[i].key.gc == obj2gco(name))
            return &entries[i];
    return NULL;
}

static bool has_variable(const Core *core, const TString *name) {
    for (size_t i = 0; i < core->variables.count; i++)
        if (core->variables.items[i].name == name)
            return true;
    return false;
}

void change_each_moved(LiveChange *change, void (*visit)(void *context, const MovedVariable *moved),
                       void *context) {
    for (int was_local = 0; was_local < 2 && change->edited; was_local++) {
        const Load *with = was_local ? &change->old : &change->new;
        const Load *without = was_local ? &change->new : &change->old;
        for (size_t i = 0; i < with->core->variables.count; i++) {
            const TString *name = with->core->variables.items[i].name;
            ObjectId id = with->baseline->variables.items[i];
            if (with->partners.items[id] != NO_OBJECT || has_variable(without->core, name) ||
                global_entry(with->baseline, name))
                continue;
            const Entry *local = baseline_entries(with->baseline, id);
            const Entry *global = global_entry(without->baseline, name);
            visit(context,
                  &(MovedVariable){value_of_object(name), was_local, id, was_local ? local : global,
                                   was_local ? global : local});
        }
    }
}

TableMerge table_merge(LiveChange *change, ObjectId new_id) {
    ObjectId old_id = change->new.partners.items[new_id];
    return (TableMerge){change, gco2t(loaded(&change->old, old_id)->live),
                        table_parts(change->old.baseline, old_id),
                        table_parts(change->new.baseline, new_id)};
}

bool author_changed(const LiveChange *change, const Entry *old, const Entry *new) {
    if (!old || !new)
        return true;
    if (old->value_tag == TAG_OBJECT || new->value_tag == TAG_OBJECT)
        return old->value_tag != new->value_tag ||
               change->old.partners.items[VALUE_OBJECT(old)] != VALUE_OBJECT(new);
    return !same_value(&(TValue){old->value, old->value_tag},
                       &(TValue){new->value, new->value_tag});
}
