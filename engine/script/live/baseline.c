#include "script/live/baseline.h"

typedef struct {
    lua_State *L;
    Arena *arena;
    Baseline *baseline;
    Members members;
} Capture;

// Evidence.

// Quicker than plain_hash, and good enough to tell one load's objects apart.
static Hash brief_hash(lua_State *L, Value value, lu_byte tag) {
    TValue plain = {value, tag};
    if (ttisstring(&plain))
        return ttisshrstring(&plain) ? tsvalue(&plain)->hash : luaS_hashlongstr(tsvalue(&plain));
    return ttisinteger(&plain) ? (Hash)value.i : plain_hash(L, &plain);
}

static Hash part_hash(lua_State *L, const Baseline *baseline, Value value, lu_byte tag) {
    if (tag != TAG_OBJECT)
        return brief_hash(L, value, tag);
    const Loaded *object = &baseline->objects.items[value.i];
    return object->references == 1 ? object->contents : object->label;
}

static void find_label(lua_State *L, const Baseline *baseline, Loaded *object) {
    object->label = object->live->tt == LUA_VLCL ? gco2lcl(object->live)->p->label : 0;
    const Entry *entry = &baseline->entries.items[object->first], *end = entry + object->count;
    for (; entry < end && object->live->tt == LUA_VTABLE; entry++)
        if (novariant(entry->value_tag) == LUA_TSTRING && entry->key_tag != TAG_OBJECT)
            object->label = hash_integer(object->label + brief_hash(L, entry->key, entry->key_tag),
                                         brief_hash(L, entry->value, entry->value_tag));
}

static void find_contents(lua_State *L, const Baseline *baseline, Loaded *object) {
    bool is_function = object->live->tt == LUA_VLCL; // whose variables may be renamed
    Hash hash = is_function ? gco2lcl(object->live)->p->body : object->live->tt;
    const Entry *entry = &baseline->entries.items[object->first], *end = entry + object->count;
    for (; entry < end; entry++)
        hash = hash_integer(
            hash + (is_function ? 0 : part_hash(L, baseline, entry->key, entry->key_tag)),
            part_hash(L, baseline, entry->value, entry->value_tag));
    object->contents = hash;
}

static void summarise(lua_State *L, Baseline *baseline) {
    for (size_t id = 0; id < baseline->objects.count; id++)
        find_label(L, baseline, &baseline->objects.items[id]);
    for (size_t id = baseline->objects.count; id-- > 0;)
        find_contents(L, baseline, &baseline->objects.items[id]);
}

// The walk.

static bool is_look_function(lua_State *L, const TValue *value) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a closure is never NULL
    size_t file = ttisLclosure(value) ? code_file(L, getproto(value)) : NOT_FOUND;
    return file != NOT_FOUND && core_of(L)->files.items[file].is_look;
}

static ObjectId add_object(Capture *capture, const TValue *value, ObjectId parent, Hash name) {
    Baseline *baseline = capture->baseline;
    uintptr_t *known = pointer_map_add(capture->arena, &baseline->ids, gcvalue(value));
    if (*known) {
        baseline->objects.items[*known - 1].references = 2;
        return (ObjectId)(*known - 1);
    }
    const Loaded *holder = parent == NO_OBJECT ? &(Loaded){0} : &baseline->objects.items[parent];
    const uint64_t *serial = value_serial(value);
    Loaded object = {.live = gcvalue(value),
                     .name = hash_integer(holder->name, name),
                     .parent = parent,
                     .age = serial ? (uint32_t)*serial : 0,
                     .references = 1,
                     .for_show = holder->for_show || is_look_function(capture->L, value)};
    *TRACKED_PUSH(capture->arena, &baseline->objects) = object;
    *known = baseline->objects.count;
    return (ObjectId)(*known - 1);
}

static Entry entry_for(Capture *capture, const Member *member, ObjectId id, size_t place) {
    Entry entry = {member->key.value_, member->value.value_, member->key.tt_, member->value.tt_};
    bool key_is_object = is_object(&member->key);
    if (key_is_object) {
        entry.key.i = add_object(capture, &member->key, id, HASH_START + 2 * place);
        entry.key_tag = TAG_OBJECT;
    }
    if (is_object(&member->value)) {
        Hash name =
            key_is_object ? HASH_START + 2 * place + 1 : plain_hash(capture->L, &member->key);
        entry.value.i = add_object(capture, &member->value, id, name);
        entry.value_tag = TAG_OBJECT;
    }
    return entry;
}

static void add_entries(Capture *capture, ObjectId id) {
    Baseline *baseline = capture->baseline;
    guard_renew(); // the walk is bounded by the memory limit
    members_read(capture->L, baseline->objects.items[id].live, &capture->members);
    baseline->objects.items[id].first = (uint32_t)baseline->entries.count;
    baseline->objects.items[id].count = (uint32_t)capture->members.count;
    for (size_t i = 0; i < capture->members.count; i++) {
        Entry entry = entry_for(capture, &capture->members.items[i], id, i);
        *TRACKED_PUSH(capture->arena, &baseline->entries) = entry;
    }
}

static void add_entries_from(Capture *capture, size_t from, bool for_show) {
    for (size_t id = from; id < capture->baseline->objects.count; id++)
        if (capture->baseline->objects.items[id].for_show == for_show)
            add_entries(capture, (ObjectId)id);
}

// The roots.

static void add_variables(Capture *capture) {
    const Core *core = core_of(capture->L);
    PointerMap namesakes = {0};
    for (size_t i = 0; i < core->variables.count; i++) {
        const FileVariable *variable = &core->variables.items[i];
        bool for_show = core->files.items[variable->file].is_look;
        TValue name = value_of_object(variable->name), value = value_of_object(variable->cell);
        Hash earlier =
            for_show ? 0 : (*pointer_map_add(capture->arena, &namesakes, variable->name))++;
        ObjectId id =
            add_object(capture, &value, NO_OBJECT, plain_hash(capture->L, &name) + earlier);
        capture->baseline->objects.items[id].for_show = for_show;
        *TRACKED_PUSH(capture->arena, &capture->baseline->variables) = id;
    }
    TRACKED_FREE(capture->arena, &namesakes);
}

// Gathers the script's objects that the engine's tables hold, as the keys of `capture->members`.
static void search_engine_tables(Capture *capture) {
    Baseline *baseline = capture->baseline;
    const Table *anchors = vm_of(capture->L)->anchors;
    *TRACKED_PUSH(capture->arena, &baseline->engine_tables) = hvalue(&G(capture->L)->l_registry);
    for (size_t i = 0; i < baseline->engine_tables.count; i++) {
        TValue key, *value;
        for (size_t slot = 0; (value = table_step(baseline->engine_tables.items[i], &slot, &key));)
            if (is_object(value) && *value_serial(value) != 0)
                *TRACKED_PUSH(capture->arena, &capture->members.keys) = *value;
            else if (ttistable(value) && hvalue(value) != anchors)
                *TRACKED_PUSH(capture->arena, &baseline->engine_tables) = hvalue(value);
    }
}

// Functions are counted apart from the rest, so that a look does not change their names.
static void add_declared(Capture *capture) {
    search_engine_tables(capture);
    const TValue *values = capture->members.keys.items;
    keys_sort(capture->L, capture->members.keys.items, capture->members.keys.count);
    Hash counts[2] = {0, HASH_START};
    for (size_t i = 0; i < capture->members.keys.count; i++) {
        if (i > 0 && gcvalue(&values[i]) == gcvalue(&values[i - 1]))
            continue;
        Hash *count = &counts[ttisLclosure(&values[i])];
        *count += !is_look_function(capture->L, &values[i]);
        ObjectId id = add_object(capture, &values[i], NO_OBJECT, *count);
        *TRACKED_PUSH(capture->arena, &capture->baseline->declared) = id;
    }
}

Baseline *baseline_take(lua_State *L) {
    Arena *arena = vm_of(L)->arena;
    Baseline *baseline = ARENA_NEW(arena, Baseline);
    Capture capture = {L, arena, baseline, {0}};
    TValue strings = value_of_object(G(L)->mt[LUA_TSTRING]);
    const TValue *globals = luaH_getint(hvalue(&G(L)->l_registry), LUA_RIDX_GLOBALS);
    baseline->made = vm_of(L)->next_serial;
    baseline->globals = add_object(&capture, globals, NO_OBJECT, UINT64_MAX);
    baseline->string_metatable = add_object(&capture, &strings, NO_OBJECT, UINT64_MAX - 1);
    add_variables(&capture);
    add_entries_from(&capture, 0, false);
    size_t named = baseline->objects.count;
    add_declared(&capture);
    add_entries_from(&capture, named, false);
    add_entries_from(&capture, 0, true);
    members_free(L, &capture.members);
    TRACKED_RESIZE(arena, &baseline->objects, baseline->objects.count);
    TRACKED_RESIZE(arena, &baseline->entries, baseline->entries.count);
    summarise(L, baseline);
    return baseline;
}

// Keeping it.

enum { RECENT = 256 };

// Most strings recur, so a small cache saves anchoring them again.
static void keep_once(lua_State *L, const void **recent, Value value, lu_byte tag) {
    if (!(tag & BIT_ISCOLLECTABLE))
        return;
    const void **seen = &recent[(uintptr_t)value.gc / sizeof(TValue) % RECENT];
    if (*seen != value.gc)
        vm_anchor(L, value.gc);
    *seen = value.gc;
}

// The new load's variables have mostly been replaced by play's. While they are anchored, they keep
// all of that load alive.
static void release_cells(lua_State *L) {
    for (lua_Integer i = 1; i <= vm_of(L)->anchor_count; i++)
        if (rawtt(luaH_getint(vm_of(L)->anchors, i)) == ctb(LUA_VUPVAL))
            luaH_setint(L, vm_of(L)->anchors, i, &(TValue){{NULL}, LUA_VFALSE});
}

void baseline_seal(lua_State *L, Baseline *baseline) {
    const void *recent[RECENT] = {NULL};
    release_cells(L);
    TRACKED_FREE(vm_of(L)->arena, &baseline->ids);
    TRACKED_FREE(vm_of(L)->arena, &baseline->engine_tables);
    for (size_t id = 0; id < baseline->objects.count; id++)
        vm_anchor(L, baseline->objects.items[id].live);
    for (size_t i = 0; i < baseline->entries.count; i++) {
        const Entry *entry = &baseline->entries.items[i];
        keep_once(L, recent, entry->key, entry->key_tag);
        keep_once(L, recent, entry->value, entry->value_tag);
    }
}

void baseline_free(lua_State *L, Baseline *baseline) {
    Arena *arena = vm_of(L)->arena;
    TRACKED_FREE(arena, &baseline->objects);
    TRACKED_FREE(arena, &baseline->entries);
    TRACKED_FREE(arena, &baseline->variables);
    TRACKED_FREE(arena, &baseline->declared);
    arena_free(arena, baseline, sizeof *baseline);
}

static bool comes_before(lua_State *L, const Entry *a, const Entry *b) {
    if (a->key_tag == TAG_OBJECT || b->key_tag == TAG_OBJECT || b->key_tag == LUA_VNIL)
        return a->key_tag != TAG_OBJECT && b->key_tag == TAG_OBJECT;
    return key_compare(L, &(TValue){a->key, a->key_tag}, &(TValue){b->key, b->key_tag}) < 0;
}

static void rename_entry(lua_State *L, Entry *first, Entry *end, Entry *entry, TString *to) {
    Entry renamed = *entry;
    renamed.key.gc = obj2gco(to);
    for (; entry > first && comes_before(L, &renamed, entry - 1); entry--)
        entry[0] = entry[-1];
    for (; entry + 1 < end && comes_before(L, entry + 1, &renamed); entry++)
        entry[0] = entry[1];
    *entry = renamed;
}

void baseline_rename(lua_State *L, Baseline *baseline, TString *from, TString *to) {
    arena_note_everything(vm_of(L)->arena);
    for (size_t i = 0; i < baseline->entries.count; i++) {
        Entry *entry = &baseline->entries.items[i];
        if (entry->value_tag == ctb(LUA_VSHRSTR) && entry->value.gc == obj2gco(from))
            entry->value.gc = obj2gco(to);
    }
    for (size_t id = 0; id < baseline->objects.count; id++) {
        const Loaded *object = &baseline->objects.items[id];
        Entry *first = &baseline->entries.items[object->first], *end = first + object->count;
        for (Entry *entry = first; entry < end && object->live->tt == LUA_VTABLE; entry++)
            if (entry->key_tag == ctb(LUA_VSHRSTR) && entry->key.gc == obj2gco(from))
                rename_entry(L, first, end, entry, to);
    }
    summarise(L, baseline);
}

// Comparing with it.

bool baseline_is_touched(lua_State *L, const Baseline *baseline, ObjectId id, Members *room) {
    const Loaded *object = &baseline->objects.items[id];
    Table *table = object->live->tt == LUA_VTABLE ? gco2t(object->live) : NULL;
    if (!table)
        members_read(L, object->live, room);
    if (object->count != (table ? keys_count(table) + (table->metatable != NULL) : room->count))
        return true;
    const Entry *entries = baseline_entries(baseline, id);
    for (size_t i = 0; i < object->count; i++) {
        TValue key = ENTRY_KEY(baseline, &entries[i]), was = ENTRY_VALUE(baseline, &entries[i]);
        TValue is = table ? table_member(table, &key) : room->items[i].value;
        if (!same_value(&is, &was))
            return true;
    }
    return false;
}
