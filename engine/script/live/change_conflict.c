// Where the author's change cannot be applied without guessing, play's version stays whole.
#include "script/live/change.h"

enum { DEEPEST_SEARCH = 100, MOST_RESIZES = 64 };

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
    TRACKED_FREE(change->arena, &coming);
    return guess;
}

// What stays.

static bool is_pinned(const Load *load, ObjectId id) {
    return id != NO_OBJECT && load->pinned.items[id];
}

static bool refers_to_pinned(const Load *load, ObjectId id) {
    const Entry *entries = baseline_entries(load->baseline, id);
    for (size_t i = 0; i < loaded(load, id)->count; i++)
        if (is_pinned(load, KEY_OBJECT(&entries[i])) || is_pinned(load, VALUE_OBJECT(&entries[i])))
            return true;
    return false;
}

static void pin_members(Load *load, const TableParts *parts) {
    for (const Entry *entry = parts->list; entry < parts->end; entry++) {
        ObjectId id = member_of(parts, entry);
        if (id != NO_OBJECT && load->partners.items[id] == NO_OBJECT)
            load->pinned.items[id] = true;
    }
}

// A table that comes or goes only to hold such a member, as a cell of a grid does, is pinned too.
static void pin_containers(Load *load) {
    for (ObjectId id = (ObjectId)load->pinned.count; id-- > 0;)
        if (load->partners.items[id] == NO_OBJECT && loaded(load, id)->live->tt == LUA_VTABLE &&
            refers_to_pinned(load, id))
            load->pinned.items[id] = true;
}

// A member that play has taken out of a set is not put into the one that the author moves it to.
static void note_withdrawn(const TableMerge *merge) {
    LiveChange *change = merge->change;
    for (const Entry *entry = merge->old.set; entry < merge->old.set_end; entry++) {
        TValue key = ENTRY_KEY(change->old.baseline, entry);
        ObjectId partner = change->old.partners.items[KEY_OBJECT(entry)];
        if (partner != NO_OBJECT && isempty(luaH_get(merge->live, &key)) &&
            !set_find(&change->new, &merge->new, partner))
            change->withdrawn.items[partner] = true;
    }
}

static bool find_conflict(LiveChange *change, ObjectId id) {
    TableMerge merge = table_merge(change, id);
    note_withdrawn(&merge);
    bool changed_list = author_changed_list(&merge), is_set = merge.old.set < merge.old.set_end;
    if (!(changed_list && both_changed_list(&merge)) &&
        !((changed_list || is_set) && would_have_to_guess(&merge)))
        return false;
    change->stays.items[id] = true;
    change_notice_conflict(change, id);
    pin_members(&change->old, &merge.old);
    pin_members(&change->new, &merge.new);
    Resize resize = {length_of(&merge.old), length_of(&merge.new)};
    if (resize.from != resize.to && change->resizes.count < MOST_RESIZES)
        *TRACKED_PUSH(change->arena, &change->resizes) = resize;
    return true;
}

// A member that a conflict keeps from being added to one table, or removed, is not added to or
// removed from any other.
void change_find_conflicts(LiveChange *change, const ObjectIds *tables) {
    bool found = false;
    TRACKED_FILL(change->arena, &change->stays, change->new.partners.count, 0);
    TRACKED_FILL(change->arena, &change->withdrawn, change->new.partners.count, 0);
    TRACKED_FILL(change->arena, &change->new.pinned, change->new.partners.count, 0);
    TRACKED_FILL(change->arena, &change->old.pinned, change->old.partners.count, 0);
    for (size_t i = 0; i < tables->count; i++)
        found |= find_conflict(change, tables->items[i]);
    if (!found)
        return;
    pin_containers(&change->old);
    pin_containers(&change->new);
    for (size_t i = 0; i < tables->count; i++) {
        ObjectId id = tables->items[i];
        change->stays.items[id] |= id != change->new.baseline->globals &&
                                   (refers_to_pinned(&change->new, id) ||
                                    refers_to_pinned(&change->old, change->new.partners.items[id]));
    }
}

bool table_stays(const TableMerge *merge, ObjectId id) {
    for (size_t i = 0; i < merge->change->resizes.count; i++) {
        Resize resize = merge->change->resizes.items[i];
        if (resize.from > 0 && resize.from == length_of(&merge->old) &&
            resize.to == length_of(&merge->new))
            return true;
    }
    return merge->change->stays.items[id];
}

static bool is_a_count(const LiveChange *change, const Entry *old, const Entry *new, TValue live) {
    if (!old || !new || old->value_tag != LUA_VNUMINT || new->value_tag != LUA_VNUMINT ||
        !ttisinteger(&live) || ivalue(&live) == old->value.i)
        return false;
    for (size_t i = 0; i < change->resizes.count; i++)
        if (l_castS2U(new->value.i) - l_castS2U(old->value.i) ==
            (lua_Unsigned)change->resizes.items[i].to - change->resizes.items[i].from)
            return true;
    return false;
}

static bool are_plain_and_alike(const Entry *a, const Entry *b) {
    return a && b && a->value_tag != TAG_OBJECT && b->value_tag != TAG_OBJECT &&
           novariant(a->value_tag) == novariant(b->value_tag);
}

bool value_stays(LiveChange *change, ObjectId id, const Entry *old, const Entry *new, TValue live) {
    bool became_object = is_object(&live) && are_plain_and_alike(old, new);
    if (became_object)
        change_notice_conflict(change, id);
    return became_object || is_a_count(change, old, new, live);
}
