// Lua's memory comes from the game's arena, so a copy of the arena holds the whole VM.
#include "script/vm/core.h"

static const char KEPT;

// Each block starts with its serial number.
void *heap_allocate(void *script, void *block, size_t old_size, size_t new_size) {
    Arena *arena = ((Script *)script)->world->arena;
    uint64_t *start = block ? (uint64_t *)block - 1 : NULL;
    if (new_size == 0) {
        arena_free(arena, start, old_size + sizeof *start);
        return NULL;
    }
    if (new_size > SIZE_MAX / 2)
        guard_abandon(GUARD_OUT_OF_MEMORY);
    start = arena_resize(arena, start, old_size + sizeof *start, new_size + sizeof *start);
    // For a new block, Lua gives the type of the object in place of the old size.
    if (!block && (old_size == LUA_TTABLE || old_size == LUA_TFUNCTION || old_size == LUA_TTHREAD))
        *start = ((Script *)script)->core->next_serial++;
    return start + 1;
}

static bool is_bare_c_function(lua_State *L, int index) {
    if (!lua_iscfunction(L, index))
        return false;
    bool has_upvalue = lua_getupvalue(L, index, 1);
    lua_pop(L, has_upvalue);
    return !has_upvalue;
}

uint64_t *heap_serial(lua_State *L, int index) {
    int type = lua_type(L, index);
    if (type == LUA_TTHREAD)
        return (uint64_t *)lua_getextraspace(lua_tothread(L, index)) - 1;
    if (type == LUA_TTABLE || (type == LUA_TFUNCTION && !is_bare_c_function(L, index)))
        return (uint64_t *)lua_topointer(L, index) - 1;
    return NULL;
}

// Pops a value, and keeps it from the collector under `address`. Popping nil lets it go.
static void keep(lua_State *L, const void *address) {
    api_push_table(L, &KEPT);
    lua_insert(L, -2);
    lua_rawsetp(L, -2, address);
    lua_pop(L, 1);
}

void *api_allocate(lua_State *L, size_t size) {
    luaL_checkstack(L, 4, NULL);
    void *memory = memset(lua_newuserdatauv(L, size, 0), 0, size);
    keep(L, memory);
    return memory;
}

const char *api_keep_string(lua_State *L, int index) {
    lua_pushvalue(L, index);
    const char *string = lua_tostring(L, -1);
    keep(L, string);
    return string;
}

void *api_grow(lua_State *L, void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (items && needed <= *capacity)
        return items;
    size_t doubled = *capacity ? *capacity * 2 : 2, grown = needed > doubled ? needed : doubled;
    void *moved = api_allocate(L, grown * item_size);
    if (items) {
        memcpy(moved, items, *capacity * item_size);
        lua_pushnil(L);
        keep(L, items);
    }
    *capacity = grown;
    return moved;
}

void heap_push_own_table(lua_State *L, int items, int entries) {
    lua_createtable(L, items, entries);
    core_of(L)->next_serial--;
}

void api_push_table(lua_State *L, const void *key) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, key) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    heap_push_own_table(L, 0, 0);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, key);
}
