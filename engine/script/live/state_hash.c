// Hashes what play has done to the script's data: each member of a loaded object that differs from
// the baseline, and the whole of each object that play made. A loaded object goes by its path, and
// one of play's by the order in which this walk meets it, so no two states read the same.
#include "script/live/baseline.h"

typedef struct {
    lua_State *L;
    Arena *arena;
    const Baseline *baseline;
    Hash hash;
    PointerMap names;        // each object or long string that is known, to its place in `hashes`
    ARRAY(Hash) hashes;      // from 1
    bool knows_loaded;       // they are added only if one is met
    ARRAY(GCObject *) queue; // play's objects
    ARRAY(bool) in_baseline; // for each slot of the table being compared
    Members members;
} Hasher;

static void add(Hasher *hasher, Hash value) {
    hasher->hash = hash_integer(hasher->hash, value);
}

static Hash give_name(Hasher *hasher, const void *object, Hash name) {
    *TRACKED_PUSH(hasher->arena, &hasher->hashes) = name;
    *pointer_map_add(hasher->arena, &hasher->names, object) = hasher->hashes.count;
    return name;
}

static Hash name_of_value(Hasher *hasher, const TValue *value) {
    if (!is_object(value) && !ttislngstring(value))
        return plain_hash(hasher->L, value);
    const Baseline *baseline = hasher->baseline;
    for (size_t id = 0; id < baseline->objects.count && !hasher->knows_loaded; id++)
        give_name(hasher, baseline->objects.items[id].live, baseline->objects.items[id].name);
    hasher->knows_loaded = true;
    uintptr_t known = pointer_map_get(&hasher->names, gcvalue(value));
    if (known)
        return hasher->hashes.items[known - 1];
    if (ttislngstring(value))
        return give_name(hasher, gcvalue(value), plain_hash(hasher->L, value));
    *TRACKED_PUSH(hasher->arena, &hasher->queue) = gcvalue(value);
    return give_name(hasher, gcvalue(value), hash_integer(HASH_START, hasher->queue.count));
}

static void add_member(Hasher *hasher, const TValue *key, const TValue *value) {
    add(hasher, name_of_value(hasher, key));
    add(hasher, name_of_value(hasher, value));
}

// A function is its code and its variables, whatever they are called.
static void add_object(Hasher *hasher, GCObject *object) {
    bool is_function = object->tt == LUA_VLCL;
    guard_renew(); // the walk is bounded by the memory limit
    members_read(hasher->L, object, &hasher->members);
    add(hasher,
        (is_function ? gco2lcl(object)->p->body : object->tt) + (hasher->members.count << 8U));
    for (size_t i = 0; i < hasher->members.count; i++) {
        const Member *member = &hasher->members.items[i];
        add_member(hasher, is_function ? &NIL : &member->key, &member->value);
    }
}

// The index of the key's slot in the table. The metatable, and any absent key, get the one after.
static size_t slot_number(Table *table, const TValue *key) {
    const TValue *value = ttisnil(key) ? NULL : luaH_get(table, key);
    if (!value || isempty(value))
        return table->alimit + (size_t)allocsizenode(table);
    bool in_array = ttisinteger(key) && l_castS2U(ivalue(key)) - 1 < table->alimit;
    return in_array ? (size_t)(value - table->array)
                    : table->alimit + (size_t)(nodefromval(value) - table->node);
}

static void add_table_changes(Hasher *hasher, ObjectId id) {
    const Baseline *baseline = hasher->baseline;
    Table *table = gco2t(baseline->objects.items[id].live);
    size_t slots = slot_number(table, &NIL) + 1;
    bool *in_baseline = TRACKED_FILL(hasher->arena, &hasher->in_baseline, slots, 0);
    const Entry *entry = baseline_entries(baseline, id);
    for (const Entry *end = entry + baseline->objects.items[id].count; entry < end; entry++) {
        TValue key = ENTRY_KEY(baseline, entry), was = ENTRY_VALUE(baseline, entry);
        TValue is = table_member(table, &key);
        in_baseline[slot_number(table, &key)] |= !ttisnil(&is);
        if (!same_value(&is, &was))
            add_member(hasher, &key, &is);
    }
    members_read(hasher->L, obj2gco(table), &hasher->members);
    for (size_t i = 0; i < hasher->members.count; i++) {
        const Member *member = &hasher->members.items[i];
        if (!in_baseline[slot_number(table, &member->key)])
            add_member(hasher, &member->key, &member->value);
    }
}

static void add_loaded(Hasher *hasher, ObjectId id) {
    const Loaded *object = &hasher->baseline->objects.items[id];
    guard_renew();
    if (object->for_show || !baseline_is_touched(hasher->L, hasher->baseline, id, &hasher->members))
        return;
    add(hasher, object->name);
    if (object->live->tt == LUA_VTABLE)
        add_table_changes(hasher, id);
    else
        add_object(hasher, object->live);
}

static void add_held(void *context, const HeldData *held) {
    Hasher *hasher = context;
    if (held->for_show)
        return;
    add(hasher, held->owner);
    add_object(hasher, obj2gco(held->table));
}

Hash script_hash(Script *script, Hash hash) {
    lua_State *L = script->L;
    Hasher hasher = {
        .L = L, .arena = vm_of(L)->arena, .baseline = script->core->baseline, .hash = hash};
    for (size_t id = 0; id < hasher.baseline->objects.count; id++)
        add_loaded(&hasher, (ObjectId)id);
    held_each(L, add_held, &hasher);
    for (size_t i = 0; i < hasher.queue.count; i++)
        add_object(&hasher, hasher.queue.items[i]);
    TRACKED_FREE(hasher.arena, &hasher.names);
    TRACKED_FREE(hasher.arena, &hasher.hashes);
    TRACKED_FREE(hasher.arena, &hasher.queue);
    TRACKED_FREE(hasher.arena, &hasher.in_baseline);
    members_free(L, &hasher.members);
    return hasher.hash;
}

Hash script_stores(const Script *script) {
    return luai_extra(script->L)->stores;
}
