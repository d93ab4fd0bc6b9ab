// pairs and next, in the order of key_order.h.
//
// A large table keeps a sorted list of its keys. Keys that are removed stay in the list and are
// skipped. Keys that are added wait at its end until the next walk, and once there is no room the
// list is dropped.
#include "script/vm/key_order.h"

enum { SMALL_TABLE = 8 };

// The list is the array of one of the engine's own tables, and starts with these numbers.
enum {
    SORTED_END,
    ADDED_END,
    FIRST_PRESENT, // no key before this is in the table
    LAST_GIVEN,    // by next
    WALKERS,       // how many unfinished pairs rely on its staying as it is
    KEYS,
};

static size_t get(const Table *list, int number) {
    return (size_t)ivalue(&list->array[number]);
}

static void set(lua_State *L, Table *list, int number, size_t value) {
    list->array[number] = value_of_integer((lua_Integer)value);
    luai_note(L, &list->array[number]);
}

static bool is_small(const Table *table) {
    return table->alimit + (size_t)allocsizenode(table) <= SMALL_TABLE;
}

// Keeping the list.

static Table *push_list(lua_State *L, size_t room) {
    heap_push_own_table(L, (int)(KEYS + room), 0);
    return hvalue(value_at(L, -1));
}

static void finish_list(lua_State *L, Table *list, size_t count) {
    for (int number = 0; number < WALKERS; number++)
        set(L, list, number, number <= ADDED_END ? KEYS + count : KEYS);
    set(L, list, WALKERS, 0);
}

void luai_adding(lua_State *L, Table *table, const TValue *key) {
    Table *list = table->keys;
    size_t end = get(list, ADDED_END);
    lua_Integer whole = 0;
    if (end == list->alimit) {
        table->keys = NULL;
        luai_note(L, table);
    } else if (!ttisnil(key) && !(ttisfloat(key) && isnan(fltvalue(key)))) {
        bool is_whole = ttisfloat(key) && luaV_flttointeger(fltvalue(key), &whole, F2Ieq);
        list->array[end] = is_whole ? value_of_integer(whole) : *key;
        luai_note(L, &list->array[end]);
        set(L, list, ADDED_END, end + 1);
    }
}

// The place of the first listed key before `end` that is later than `key`.
static size_t place_after(lua_State *L, const Table *list, size_t end, const TValue *key) {
    size_t start = KEYS;
    while (start < end) {
        size_t middle = start + (end - start) / 2;
        if (key_compare(L, &list->array[middle], key) <= 0)
            start = middle + 1;
        else
            end = middle;
    }
    return start;
}

// Sorts the added keys, drops those that are listed already, and gives how many are left.
static size_t sift_added(lua_State *L, Table *list, TValue *added, size_t count) {
    size_t kept = 0;
    keys_sort(L, added, count);
    for (size_t i = 0; i < count; i++) {
        size_t place = place_after(L, list, get(list, SORTED_END), &added[i]);
        bool listed = place > KEYS && luaV_rawequalobj(&list->array[place - 1], &added[i]);
        if (place - listed < get(list, FIRST_PRESENT))
            set(L, list, FIRST_PRESENT, place - listed);
        if (!listed && !(kept > 0 && luaV_rawequalobj(&added[kept - 1], &added[i])))
            added[kept++] = added[i];
    }
    return kept;
}

static void merge_added(lua_State *L, Table *list) {
    Arena *arena = vm_of(L)->arena;
    size_t end = get(list, SORTED_END), size = (get(list, ADDED_END) - end) * sizeof(TValue);
    TValue *added = memcpy(arena_tracked(arena, NULL, 0, size), &list->array[end], size);
    size_t left = sift_added(L, list, added, size / sizeof *added), new_end = end + left;
    for (size_t place; left > 0; left--, end = place) {
        place = place_after(L, list, end, &added[left - 1]);
        memmove(&list->array[place + left], &list->array[place], (end - place) * sizeof *added);
        list->array[place + left - 1] = added[left - 1];
    }
    arena_note(arena, &list->array[end], (new_end - end) * sizeof *added);
    set(L, list, SORTED_END, new_end);
    set(L, list, ADDED_END, new_end);
    arena_tracked(arena, added, size, 0);
}

// Pushes a list that is up to date.
static Table *push_keys(lua_State *L, Table *table) {
    Table *list = table->keys;
    if (!list) {
        size_t count = keys_count(table);
        list = push_list(L, is_small(table) ? count : count + count / 2 + SMALL_TABLE);
        finish_list(L, list, keys_gather(L, table, &list->array[KEYS]));
    } else if (get(list, ADDED_END) > get(list, SORTED_END) && get(list, WALKERS) > 0) {
        list = push_list(L, list->alimit - KEYS);
        memcpy(list->array, table->keys->array, list->alimit * sizeof(TValue));
        set(L, list, WALKERS, 0);
    } else {
        TValue kept = value_of_object(list);
        value_push(L, &kept);
    }
    if (get(list, ADDED_END) > get(list, SORTED_END))
        merge_added(L, list);
    if (table->keys != list && (table->keys || !is_small(table))) {
        table->keys = list;
        luai_note(L, table);
    }
    return list;
}

// Pushes the first entry whose key is listed from `*place` on, and leaves `*place` at it.
static bool push_entry_from(lua_State *L, Table *table, const Table *list, size_t *place) {
    for (size_t end = get(list, SORTED_END); *place < end; ++*place, luai_step(L)) {
        const TValue *key = &list->array[*place], *value = luaH_get(table, key);
        if (isempty(value))
            continue;
        value_push(L, key);
        value_push(L, value);
        return true;
    }
    return false;
}

// next.

static bool push_next_by_search(lua_State *L, const Table *table, const TValue *last) {
    TValue key, least;
    const TValue *found = NULL;
    size_t slot = 0;
    for (const TValue *value; (value = table_step(table, &slot, &key));) {
        if ((!found || key_compare(L, &key, &least) < 0) &&
            (ttisnil(last) || key_compare(L, last, &key) < 0)) {
            least = key;
            found = value;
        }
    }
    if (found) {
        value_push(L, &least);
        value_push(L, found);
    }
    return found;
}

static bool push_next(lua_State *L, Table *table, TValue last) {
    if (is_small(table))
        return push_next_by_search(L, table, &last);
    Table *list = push_keys(L, table);
    L->top.p--;
    size_t place = get(list, LAST_GIVEN);
    if (ttisnil(&last))
        place = get(list, FIRST_PRESENT);
    else if (place < get(list, SORTED_END) && luaV_rawequalobj(&list->array[place], &last))
        place++;
    else
        place = place_after(L, list, get(list, SORTED_END), &last);
    bool found = push_entry_from(L, table, list, &place);
    set(L, list, ttisnil(&last) ? FIRST_PRESENT : LAST_GIVEN, place);
    return found;
}

// What an iterator returns: the entry on top of the stack, or else nil.
static int returned(lua_State *L, bool has_entry) {
    if (!has_entry)
        lua_pushnil(L);
    return has_entry ? 2 : 1;
}

int table_next(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    return returned(L, push_next(L, hvalue(value_at(L, 1)), *value_at(L, 2)));
}

bool api_next(lua_State *L, int table) {
    bool found = push_next(luai_step(L), hvalue(value_at(L, table)), *value_at(L, -1));
    lua_remove(L, found ? -3 : -1);
    return found;
}

// pairs. It walks the keys that the table had when the walk began.

enum { WALKED, WALK_KEYS, WALK_PLACE }; // the iterator's upvalues; a sequence has only a length

static int step_through_sequence(lua_State *L) {
    TValue *walk = clCvalue(s2v(L->ci->func.p))->upvalue;
    luai_note(L, &walk[WALK_PLACE]);
    while (ivalue(&walk[WALK_PLACE]) < ivalue(&walk[WALK_KEYS])) {
        const TValue *value = luaH_getint(hvalue(&walk[WALKED]), ++val_(&walk[WALK_PLACE]).i);
        if (isempty(value))
            continue;
        value_push(L, &walk[WALK_PLACE]);
        value_push(L, value);
        return 2;
    }
    return returned(L, false);
}

static int step_through_keys(lua_State *L) {
    TValue *walk = clCvalue(s2v(L->ci->func.p))->upvalue;
    if (ttisnil(&walk[WALK_KEYS]))
        return returned(L, false);
    Table *list = hvalue(&walk[WALK_KEYS]);
    size_t place = (size_t)ivalue(&walk[WALK_PLACE]);
    bool found = push_entry_from(L, hvalue(&walk[WALKED]), list, &place);
    walk[WALK_PLACE] = value_of_integer((lua_Integer)place + 1);
    luai_note(L, &walk[WALK_PLACE]);
    if (!found) {
        set(L, list, WALKERS, get(list, WALKERS) - 1);
        setnilvalue(&walk[WALK_KEYS]);
        walk[WALK_PLACE] = value_of_integer(0);
    }
    return returned(L, found);
}

// Its length if its keys are 1, 2, 3 and so on, or else -1.
static lua_Integer sequence_length(const Table *table) {
    lua_Integer count = 0, highest = 0;
    TValue key;
    for (size_t slot = 0; table_step(table, &slot, &key); count++) {
        if (!ttisinteger(&key) || ivalue(&key) < 1)
            return -1;
        highest = ivalue(&key) > highest ? ivalue(&key) : highest;
    }
    return highest == count ? count : -1;
}

static void push_iterator(lua_State *L, Table *table) {
    lua_Integer length = sequence_length(table);
    guard_spend(table->alimit);
    lua_pushvalue(L, 1);
    if (length < 0) {
        Table *list = push_keys(L, table);
        set(L, list, WALKERS, get(list, WALKERS) + 1);
    } else {
        lua_pushinteger(L, length);
    }
    lua_pushinteger(L, length < 0 ? KEYS : 0);
    lua_pushcclosure(L, length < 0 ? step_through_keys : step_through_sequence, 3);
}

int table_pairs(lua_State *L) {
    lua_settop(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_insert(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    push_iterator(L, hvalue(value_at(L, 1)));
    lua_pushvalue(L, 1);
    return 2;
}
