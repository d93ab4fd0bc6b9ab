// The baseline is the script's data as loading left it: a flat list of its objects, each with its
// members. What differs from it later is play's doing, and what differs between the baselines of
// two loads is the author's.
#pragma once

#include "script/live/members.h"

typedef uint32_t ObjectId;
#define NO_OBJECT UINT32_MAX

// A member. Where the key or the value is an object, its tag is TAG_OBJECT and it holds an id.
typedef struct {
    Value key, value;
    lu_byte key_tag, value_tag;
} Entry;

enum { TAG_OBJECT = 0x3F };

typedef struct {
    GCObject *live;
    Hash name;      // the path by which it was first reached
    Hash label;     // what it calls itself: a table's strings, or the words before a function
    Hash contents;  // all that it holds, through the objects that only it leads to
    Hash kept_from; // after a conflict: `contents` in the load that play's version comes from
    uint32_t first, count; // of its entries
    ObjectId parent;       // through which it was first reached
    uint32_t age;          // how many objects the load had made before it
    uint8_t references;    // 1, or 2 for more
    bool for_show;         // only a look leads to it
} Loaded;

typedef ARRAY(ObjectId) ObjectIds;

struct Baseline {
    ARRAY(Loaded) objects; // each after its parent
    ARRAY(Entry) entries;
    ObjectIds variables; // one for each of Core.variables
    ObjectIds declared;  // what the engine was handed, such as handlers, by age
    ObjectId globals, string_metatable;
    uint64_t made; // how many objects the load made, garbage included

    // Only until it is sealed.
    PointerMap ids;               // each live object's, plus 1
    ARRAY(Table *) engine_tables; // the registry, and the engine's own tables in it
};

Baseline *baseline_take(lua_State *L);
// Keeps what it names from the collector, for as long as the script lasts.
void baseline_seal(lua_State *L, Baseline *baseline);
void baseline_free(lua_State *L, Baseline *baseline);
// Puts one word for another in every table's keys, and in all values.
void baseline_rename(lua_State *L, Baseline *baseline, TString *from, TString *to);
// Whether play has changed any of the object's own members.
bool baseline_is_touched(lua_State *L, const Baseline *baseline, ObjectId id, Members *room);

static inline const Entry *baseline_entries(const Baseline *baseline, ObjectId id) {
    return &baseline->entries.items[baseline->objects.items[id].first];
}

static inline ObjectId entry_object(Value value, lu_byte tag) {
    return tag == TAG_OBJECT ? (ObjectId)value.i : NO_OBJECT;
}

static inline TValue baseline_value(const Baseline *baseline, Value value, lu_byte tag) {
    return tag == TAG_OBJECT ? value_of_object(baseline->objects.items[value.i].live)
                             : (TValue){value, tag};
}

#define KEY_OBJECT(entry) entry_object((entry)->key, (entry)->key_tag)
#define VALUE_OBJECT(entry) entry_object((entry)->value, (entry)->value_tag)
#define ENTRY_KEY(baseline, entry) baseline_value(baseline, (entry)->key, (entry)->key_tag)
#define ENTRY_VALUE(baseline, entry) baseline_value(baseline, (entry)->value, (entry)->value_tag)

// What a table holds under a key, or its metatable under nil.
static inline TValue table_member(Table *table, const TValue *key) {
    if (!ttisnil(key))
        return *luaH_get(table, key);
    return table->metatable ? value_of_object(table->metatable) : NIL;
}
