// Applies what the author changed to play's objects. A member is written only if it differs between
// the two loads, so whatever play did to the others stands.
#include "script/live/change.h"

enum { DEEPEST_SEARCH = 100 };

static const TValue NIL = {{NULL}, LUA_VNIL};

// One table of play's, and what each load made of it.
typedef struct {
    LiveChange *change;
    Table *live;
    TableParts old, new;
} TableMerge;

static bool author_changed(const LiveChange *change, const Entry *old, const Entry *new) {
    if (!old || !new)
        return true;
    if (old->value_tag == TAG_OBJECT || new->value_tag == TAG_OBJECT)
        return old->value_tag != new->value_tag ||
               change->old.partners.items[VALUE_OBJECT(old)] != VALUE_OBJECT(new);
    return !same_value(&(TValue){old->value, old->value_tag},
                       &(TValue){new->value, new->value_tag});
}

// Lua keeps only short strings once. Sharing the long ones lets the new load's copies go.
static void share_long_strings(const LiveChange *change, ObjectId old_id, ObjectId new_id) {
    const Entry *was = baseline_entries(change->old.baseline, old_id);
    Entry *is = &change->new.baseline->entries.items[loaded(&change->new, new_id)->first];
    size_t count = loaded(&change->old, old_id)->count;
    for (size_t i = 0; i < count && i < loaded(&change->new, new_id)->count; i++)
        if (is[i].value_tag == ctb(LUA_VLNGSTR) && !author_changed(change, &was[i], &is[i]))
            is[i].value = was[i].value;
}

// Lists.

static size_t length_of(const TableParts *parts) {
    return (size_t)(parts->list_end - parts->list);
}

// One version of a list. The live one has no baseline.
typedef struct {
    const TableMerge *merge;
    const Load *load;
    size_t length;
} Version;

static TValue item_of(Version version, size_t index) {
    if (!version.load)
        return *luaH_getint(version.merge->live, (lua_Integer)index + 1);
    const TableMerge *merge = version.merge;
    const TableParts *parts = version.load == &merge->change->old ? &merge->old : &merge->new;
    return ENTRY_VALUE(version.load->baseline, &parts->list[index]);
}

static bool same_items(Version a, size_t from_a, Version b, size_t from_b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        TValue first = item_of(a, from_a + i), second = item_of(b, from_b + i);
        if (!same_value(&first, &second))
            return false;
    }
    return true;
}

// Whether `now` is `was` with some plain values set, as in a grid or a pair of coordinates, and not
// with items that have moved.
static bool only_values_were_set(Version was, Version now) {
    lua_State *L = was.merge->change->L;
    size_t length = was.length, changed = 0;
    Hash balance = 0;
    for (size_t i = 0; i < length && now.length == length; i++) {
        TValue before = item_of(was, i), after = item_of(now, i);
        if (same_value(&before, &after))
            continue;
        if (is_object(&before) || is_object(&after))
            return false;
        balance += plain_hash(L, &before) - plain_hash(L, &after);
        changed++;
    }
    if (changed < 2 || now.length != length)
        return now.length == length;
    return balance != 0 && !same_items(was, 1, now, 0, length - 1) &&
           !same_items(was, 0, now, 1, length - 1);
}

static bool author_changed_list(const TableMerge *merge) {
    bool changed = length_of(&merge->old) != length_of(&merge->new);
    for (size_t i = 0; i < length_of(&merge->old) && !changed; i++)
        changed = author_changed(merge->change, &merge->old.list[i], &merge->new.list[i]);
    return changed;
}

// An item past the end of the old list is play's too, as in a queue that has moved on.
static size_t live_length(const TableMerge *merge) {
    size_t length = 0;
    TValue key;
    for (size_t slot = 0; table_step(merge->live, &slot, &key);)
        length += ttisinteger(&key) && ivalue(&key) > 0;
    for (const Entry *entry = merge->old.list_end; entry < merge->old.end; entry++)
        length -= length > 0 && entry->key_tag == LUA_VNUMINT;
    return length;
}

static bool both_changed_list(const TableMerge *merge) {
    Version old = {merge, &merge->change->old, length_of(&merge->old)};
    Version new = {merge, &merge->change->new, length_of(&merge->new)};
    Version live = {merge, NULL, live_length(merge)};
    if (live.length == old.length && same_items(old, 0, live, 0, old.length))
        return false;
    return !only_values_were_set(old, live) || !only_values_were_set(old, new);
}

// Members that could not be told apart.

static bool play_touched(LiveChange *change, ObjectId id, int depth) {
    if (id == NO_OBJECT || change->old.partners.items[id] != NO_OBJECT)
        return false;
    if (depth == DEEPEST_SEARCH ||
        baseline_is_touched(change->L, change->old.baseline, id, &change->members))
        return true;
    const Entry *entry = baseline_entries(change->old.baseline, id);
    for (const Entry *end = entry + loaded(&change->old, id)->count; entry < end; entry++) {
        ObjectId part = VALUE_OBJECT(entry);
        if (part != NO_OBJECT && loaded(&change->old, part)->parent == id &&
            play_touched(change, part, depth + 1))
            return true;
    }
    return false;
}

// A label as a key of a PointerMap.
static const void *label_key(const Load *load, ObjectId id) {
    return (const void *)(uintptr_t)(loaded(load, id)->label | 1U); // NOLINT: it is never followed
}

static ObjectId member_of(const TableParts *parts, const Entry *entry) {
    return is_listed(parts, entry) ? VALUE_OBJECT(entry) : KEY_OBJECT(entry);
}

// Whether a member that play has touched would go, while one just like it comes.
static bool would_have_to_guess(const TableMerge *merge) {
    LiveChange *change = merge->change;
    PointerMap coming = {0};
    bool guess = false;
    for (const Entry *entry = merge->new.list; entry < merge->new.end; entry++) {
        ObjectId id = member_of(&merge->new, entry);
        if (id != NO_OBJECT && change->new.partners.items[id] == NO_OBJECT)
            *pointer_map_add(change->arena, &coming, label_key(&change->new, id)) = 1;
    }
    for (const Entry *entry = merge->old.list; entry < merge->old.end && coming.count && !guess;
         entry++) {
        ObjectId id = member_of(&merge->old, entry);
        guess = id != NO_OBJECT && pointer_map_get(&coming, label_key(&change->old, id)) &&
                play_touched(change, id, 0);
    }
    SCRATCH_FREE(change->arena, &coming);
    return guess;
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
    for (const Entry *new = merge->new.set; new < merge->new.set_end; new ++)
        if (!set_find(&change->old, &merge->old, change->new.partners.items[KEY_OBJECT(new)]))
            write_entry(merge, NULL, new);
}

static void merge_table(LiveChange *change, ObjectId old_id, ObjectId new_id) {
    TableMerge merge = {change, gco2t(loaded(&change->old, old_id)->live),
                        table_parts(change->old.baseline, old_id),
                        table_parts(change->new.baseline, new_id)};
    bool changed_list = author_changed_list(&merge), is_set = merge.old.set < merge.old.set_end;
    if ((changed_list && both_changed_list(&merge)) ||
        ((changed_list || is_set) && would_have_to_guess(&merge))) {
        change_notice_conflict(change, new_id);
        return;
    }
    for (EntryPairs pairs = {&merge.old, &merge.new, merge.old.first, merge.new.first, NULL, NULL};
         entry_pairs_step(change->L, &pairs);)
        if (author_changed(change, pairs.old, pairs.new))
            write_entry(&merge, pairs.old, pairs.new);
    merge_set(&merge);
}

// Other objects.

static void merge_slots(LiveChange *change, ObjectId old_id, ObjectId new_id) {
    const Loaded *old = loaded(&change->old, old_id);
    const Entry *was = baseline_entries(change->old.baseline, old_id);
    const Entry *is = baseline_entries(change->new.baseline, new_id);
    for (size_t i = 0; i < old->count && i < loaded(&change->new, new_id)->count; i++) {
        if (!author_changed(change, &was[i], &is[i]))
            continue;
        TValue value = ENTRY_VALUE(change->new.baseline, &is[i]);
        slot_write(change->L,
                   old->live->tt == LUA_VUPVAL ? gco2upv(old->live)->v.p
                                               : &gco2ccl(old->live)->upvalue[i],
                   value);
    }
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

// The old object goes on, unless it cannot be made into the new one. From here on, the new baseline
// names whichever does.
static void choose_survivor(LiveChange *change, ObjectId old_id, ObjectId new_id) {
    GCObject *old = loaded(&change->old, old_id)->live, **new = &loaded(&change->new, new_id)->live;
    if (old->tt == LUA_VLCL ? gco2lcl(old)->p != gco2lcl(*new)->p
                            : old->tt == LUA_VTHREAD && takes_new_coroutine(change, old_id, new_id))
        *pointer_map_add(change->arena, &change->replaced, old) = (uintptr_t) * new;
    else
        *new = old;
}

void change_merge(LiveChange *change) {
    const ObjectId *partners = change->new.partners.items;
    for (ObjectId id = 0; id < change->new.partners.count; id++)
        if (partners[id] != NO_OBJECT)
            choose_survivor(change, partners[id], id);
    for (ObjectId id = 0; id < change->new.partners.count; id++) {
        lu_byte type = partners[id] == NO_OBJECT ? LUA_VNIL : loaded(&change->new, id)->live->tt;
        guard_renew(); // each object is merged once
        if (type != LUA_VNIL)
            share_long_strings(change, partners[id], id);
        if (type == LUA_VTABLE)
            merge_table(change, partners[id], id);
        else if (type == LUA_VUPVAL || type == LUA_VCCL)
            merge_slots(change, partners[id], id);
    }
}
