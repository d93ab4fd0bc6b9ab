// The Lua that a game gets: nothing that reaches outside it, and nothing that shows an address,
// the clock or the collector's timing.
#include "script/vm/vm.h"

#include <lualib.h>

static const luaL_Reg LIBRARIES[] = {
    {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
    {LUA_TABLIBNAME, luaopen_table}, {LUA_STRLIBNAME, luaopen_string},
    {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8},
};

// Text.

// Replaces a value that Lua would write as its address with a string.
static void hide_address(lua_State *L, int index) {
    int type = lua_type(L, index);
    if (type != LUA_TTABLE && type != LUA_TFUNCTION && type != LUA_TTHREAD)
        return;
    if (luaL_getmetafield(L, index, "__tostring") != LUA_TNIL) {
        lua_pop(L, 1);
        return;
    }
    const uint64_t *serial = heap_serial(L, index);
    lua_pushfstring(L, "%s: %I", lua_typename(L, type), (lua_Integer)(serial ? *serial : 0));
    lua_replace(L, index);
}

static int l_tostring(lua_State *L) {
    luaL_checkany(L, 1);
    hide_address(L, 1);
    luaL_tolstring(L, 1, NULL);
    return 1;
}

static int l_print(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&line, i > 1 ? "\t" : "");
        hide_address(L, i);
        luaL_tolstring(L, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    api_effect(L, (Effect){.kind = EFFECT_PRINT, .name = "", .text = lua_tostring(L, -1)});
    return 0;
}

// Wrappers. Each has Lua's own function as its upvalue, and runs it in the same frame.

static int call_original(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static int l_format(lua_State *L) {
    size_t length = 0;
    const char *next = luaL_checklstring(L, 1, &length), *end = next + length;
    while (next < end && (next = memchr(next, '%', (size_t)(end - next)))) {
        next += 1 + strspn(next + 1, "-+ #.0123456789");
        luaL_argcheck(L, *next++ != 'p', 1, "%p would differ from run to run");
    }
    for (int i = lua_gettop(L); i > 1; i--)
        hide_address(L, i);
    return call_original(L);
}

static int l_load(lua_State *L) {
    lua_settop(L, lua_gettop(L) < 3 ? 3 : lua_gettop(L));
    lua_pushliteral(L, "=load"); // so that it cannot pass for one of the game's files
    lua_replace(L, 2);
    lua_pushliteral(L, "t");
    lua_replace(L, 3);
    int results = call_original(L);
    if (results == 1)
        code_describe(L, -1, "");
    return results;
}

static int l_setmetatable(lua_State *L) {
    lua_settop(L, 2);
    lua_pushliteral(L, "__gc");
    if (lua_istable(L, 2) && lua_rawget(L, 2) != LUA_TNIL)
        api_error(L, "__gc is not available: it would run at different times in each run");
    lua_settop(L, 2);
    return call_original(L);
}

static void wrap(lua_State *L, const char *library, const char *name, lua_CFunction wrapper) {
    lua_getglobal(L, library);
    lua_getfield(L, -1, name);
    lua_pushcclosure(L, wrapper, 1);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

static void replace(lua_State *L, const char *library, const char *name, lua_CFunction function) {
    lua_getglobal(L, library);
    if (function)
        lua_pushcfunction(L, function);
    else
        lua_pushnil(L);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

// Lua makes a table for its first long buffer, and how long that is depends on the system.
static void prepare_buffers(lua_State *L) {
    luaL_Buffer buffer;
    luaL_buffinitsize(L, &buffer, 2 * (size_t)LUAL_BUFFERSIZE);
    luaL_pushresult(&buffer);
    lua_pop(L, 1);
}

void sandbox_open(lua_State *L) {
    prepare_buffers(L);
    for (size_t i = 0; i < COUNT_OF(LIBRARIES); i++) {
        luaL_requiref(L, LIBRARIES[i].name, LIBRARIES[i].func, true);
        lua_pop(L, 1);
    }
    for (size_t i = 0; WITHHELD_NAMES[i]; i++)
        replace(L, LUA_GNAME, WITHHELD_NAMES[i], NULL);
    replace(L, LUA_COLIBNAME, "close", NULL);
    replace(L, LUA_STRLIBNAME, "dump", NULL);
    replace(L, LUA_GNAME, "pairs", table_pairs);
    replace(L, LUA_GNAME, "next", table_next);
    replace(L, LUA_TABLIBNAME, "sort", table_sort);
    replace(L, LUA_GNAME, "tostring", l_tostring);
    replace(L, LUA_GNAME, "print", l_print);
    wrap(L, LUA_STRLIBNAME, "format", l_format);
    wrap(L, LUA_GNAME, "load", l_load);
    wrap(L, LUA_GNAME, "setmetatable", l_setmetatable);
}

// Numbering the library's functions.

static void number_members(lua_State *L, int numbers, lua_Integer *count, int depth) {
    int table = lua_gettop(L);
    for (lua_pushnil(L); api_next(L, table); lua_settop(L, table + 1)) {
        if (lua_istable(L, -1) && depth > 0 && !lua_rawequal(L, -1, table)) {
            number_members(L, numbers, count, depth - 1);
        } else if (ttislcf(value_at(L, -1))) {
            lua_pushinteger(L, ++*count);
            lua_rawset(L, numbers);
        }
    }
}

void sandbox_number_functions(lua_State *L) {
    lua_Integer count = 0;
    TValue numbers = value_of_object(vm_of(L)->function_numbers);
    value_push(L, &numbers);
    lua_pushglobaltable(L);
    number_members(L, lua_gettop(L) - 1, &count, 1);
    lua_pop(L, 2);
}
