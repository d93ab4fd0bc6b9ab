// Jansson uses the C heap, so whatever it makes is held where an abandoned call cannot lose it.
#include "script/bind/json.h"

#include "base/text.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_TABLES = 200000, SHORT_DIGITS = 15, EXACT_DIGITS = 17 };

// A script can be abandoned at any allocation. The tree is held here meanwhile, so that it is then
// freed by the next one, and not lost.
static _Thread_local json_t *held_tree;

static void hold_tree(json_t *tree) {
    json_decref(held_tree);
    held_tree = tree;
}

// Decoding.

static void push_key(lua_State *L, const char *key, JsonKeys keys) {
    bool marked = keys == JSON_KEYS_EXACT && *key == '#';
    if (marked && key[1] != '#')
        lua_pushinteger(L, strtoll(key + 1, NULL, 10));
    else
        lua_pushstring(L, key + marked);
}

static void push_tree(lua_State *L, json_t *tree, JsonKeys keys, int depth, const char *what);

static void push_table(lua_State *L, json_t *tree, JsonKeys keys, int depth, const char *what) {
    if (depth == MAX_JSON_DEPTH || !lua_checkstack(L, 4)) {
        hold_tree(NULL);
        api_error(L, "%s: nested deeper than the limit of %d tables", what, MAX_JSON_DEPTH);
    }
    lua_createtable(L, (int)json_array_size(tree), (int)json_object_size(tree));
    for (size_t i = 0; i < json_array_size(tree); i++) {
        push_tree(L, json_array_get(tree, i), keys, depth + 1, what);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_Integer listed = 0;
    for (void *at = json_object_iter(tree); at; at = json_object_iter_next(tree, at)) {
        push_key(L, json_object_iter_key(at), keys);
        push_tree(L, json_object_iter_value(at), keys, depth + 1, what);
        if (keys == JSON_KEYS_IN_ORDER) {
            lua_pushvalue(L, -1);
            lua_rawseti(L, -4, ++listed);
        }
        lua_rawset(L, -3);
    }
}

static void push_tree(lua_State *L, json_t *tree, JsonKeys keys, int depth, const char *what) {
    if (json_is_array(tree) || json_is_object(tree))
        push_table(L, tree, keys, depth, what);
    else if (json_is_string(tree))
        lua_pushlstring(L, json_string_value(tree), json_string_length(tree));
    else if (json_is_integer(tree))
        lua_pushinteger(L, json_integer_value(tree));
    else if (json_is_real(tree))
        lua_pushnumber(L, json_real_value(tree));
    else if (json_is_boolean(tree))
        lua_pushboolean(L, json_is_true(tree));
    else
        lua_pushnil(L);
}

// Two letters of text can cost hundreds of bytes of tree.
static void check_size(lua_State *L, const char *text, size_t length, const char *what) {
    if (length > MAX_JSON_BYTES)
        api_error(L, "%s: larger than the limit of %zu MB", what, MAX_JSON_BYTES / MEBIBYTE);
    size_t tables = 0;
    for (size_t i = 0; i < length; i++)
        tables += text[i] == '[' || text[i] == '{';
    if (tables > MAX_TABLES)
        api_error(L, "%s: holds more than the limit of %d tables", what, MAX_TABLES);
}

void json_push_decoded(lua_State *L, const char *text, size_t length, JsonKeys keys,
                       const char *what) {
    check_size(L, text, length, what);
    guard_spend(length);
    json_error_t fault;
    hold_tree(json_loadb(text, length, JSON_DECODE_ANY | JSON_ALLOW_NUL, &fault));
    if (!held_tree)
        api_error(L, "%s:%d: %s", what, fault.line, json_fault_cause(fault.text));
    push_tree(L, held_tree, keys, 0, what);
    hold_tree(NULL);
}

// Encoding. Only api_next makes Lua allocate here, and only for a script that catches errors.

typedef struct {
    lua_State *L;
    JsonKeys keys;
    size_t bytes, tables; // so far; the bytes are a lower bound
    int digits;
    Error error;
} Encoder;

static json_t *refuse(Encoder *encoder, const char *cause) {
    error_set(&encoder->error, ERROR_FAULT, "%s", cause);
    return NULL;
}

static json_t *tree_of(Encoder *encoder, int depth);

static bool is_list(lua_State *L) {
    lua_Integer count = 0, last = 0;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        lua_Integer key = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
        if (key < 1) {
            lua_pop(L, 2);
            return false;
        }
        count++;
        last = key > last ? key : last;
    }
    return count == last;
}

static bool fill_array(Encoder *encoder, json_t *array, int depth) {
    lua_State *L = encoder->L;
    for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++, lua_pop(L, 1))
        if (json_array_append_new(array, tree_of(encoder, depth + 1)) != 0)
            return false;
    lua_pop(L, 1);
    return true;
}

static bool spell_key(Encoder *encoder, Text *key) {
    lua_State *L = encoder->L;
    bool exact = encoder->keys == JSON_KEYS_EXACT;
    size_t length = 0;
    const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tolstring(L, -2, &length) : NULL;
    text_clear(key);
    if (name && strlen(name) == length)
        text_add_format(key, "%s%s", exact && *name == '#' ? "#" : "", name);
    else if (exact && lua_isinteger(L, -2))
        text_add_format(key, "#%lld", lua_tointeger(L, -2));
    else
        return FAIL(&encoder->error, "a table's keys must be %s",
                    exact ? "names or whole numbers" : "all names, or 1, 2, 3 and so on");
    encoder->bytes += key->length;
    return true;
}

static bool fill_object(Encoder *encoder, json_t *object, int depth) {
    lua_State *L = encoder->L;
    bool filled = true;
    for (lua_pushnil(L); filled && api_next(L, -2); lua_pop(L, 1)) {
        json_t *value = tree_of(encoder, depth + 1);
        Text key = {0};
        filled =
            value && spell_key(encoder, &key) && !json_object_set(object, text_string(&key), value);
        json_decref(value);
        text_free(&key);
    }
    return filled;
}

static json_t *tree_of_table(Encoder *encoder, int depth) {
    if (depth == MAX_JSON_DEPTH)
        return refuse(encoder, "a table holds itself, or is nested past the limit of 100 tables");
    if (++encoder->tables > MAX_TABLES)
        return refuse(encoder, "holds more than the limit of 200000 tables");
    bool list = is_list(encoder->L);
    json_t *tree = list ? json_array() : json_object();
    json_array_append_new(held_tree, tree);
    bool filled = list ? fill_array(encoder, tree, depth) : fill_object(encoder, tree, depth);
    return filled ? json_incref(tree) : NULL;
}

static json_t *tree_of_number(Encoder *encoder) {
    if (lua_isinteger(encoder->L, -1))
        return json_integer(lua_tointeger(encoder->L, -1));
    double number = lua_tonumber(encoder->L, -1);
    if (!isfinite(number))
        return refuse(encoder, "a number must be finite");
    NumberText brief;
    snprintf(brief.text, sizeof brief.text, "%.*g", SHORT_DIGITS, number);
    if (strtod(brief.text, NULL) != number)
        encoder->digits = EXACT_DIGITS;
    return json_real(number);
}

// The value on top of the stack. On failure the stack is left in disorder.
static json_t *tree_of(Encoder *encoder, int depth) {
    lua_State *L = encoder->L;
    int type = lua_type(L, -1);
    encoder->bytes += 2 + (type == LUA_TSTRING ? lua_rawlen(L, -1) : 0);
    if (encoder->bytes > MAX_JSON_BYTES)
        return refuse(encoder, "larger than the limit of 4 MB");
    switch (type) {
    case LUA_TNIL:
        return json_null();
    case LUA_TBOOLEAN:
        return json_boolean(lua_toboolean(L, -1));
    case LUA_TNUMBER:
        return tree_of_number(encoder);
    case LUA_TSTRING:
        return json_stringn(lua_tostring(L, -1), lua_rawlen(L, -1));
    case LUA_TTABLE:
        return tree_of_table(encoder, depth);
    default:
        return refuse(encoder, "only numbers, strings, booleans and tables of them are plain data");
    }
}

static size_t write_tree(char *buffer, size_t size, int digits) {
    size_t flags = JSON_ENCODE_ANY | JSON_COMPACT | JSON_SORT_KEYS;
    return json_dumpb(held_tree, buffer, size, flags | JSON_REAL_PRECISION((size_t)digits));
}

const char *json_push_encoded(lua_State *L, int index, JsonKeys keys, const char *what) {
    // Jansson turns down text that is not UTF-8 without saying so.
    Encoder encoder = {L, keys, .digits = SHORT_DIGITS, .error.text = "text must be UTF-8"};
    int top = lua_gettop(L);
    luaL_checkstack(L, 2 * MAX_JSON_DEPTH + LUA_MINSTACK, what);
    lua_pushvalue(L, index);
    hold_tree(json_array()); // of the tables begun so far
    hold_tree(tree_of(&encoder, 0));
    guard_spend(encoder.bytes);
    lua_settop(L, top);
    if (!held_tree)
        api_error(L, "%s: %s", what, encoder.error.text);

    luaL_Buffer buffer;
    size_t size = write_tree(NULL, 0, encoder.digits);
    write_tree(luaL_buffinitsize(L, &buffer, size), size, encoder.digits);
    hold_tree(NULL);
    luaL_pushresultsize(&buffer, size);
    check_size(L, lua_tostring(L, -1), size, what);
    return lua_tostring(L, -1);
}
