#include "script/tiled/node.h"

#include "script/bind/json.h"
#include "script/tiled/tmx.h"

#include <stdlib.h>

// Opening.

static const char *past_string(const char *quote) {
    const char *at = quote + 1;
    while (*(at += strcspn(at, "\"\\")) == '\\')
        at += at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

// The end of the tiles that start at `value`. NULL if it is not a list of numbers or a long string.
static const char *end_of_tiles(const char *value) {
    enum { LONG_TEXT = 4096 };
    if (*value == '"')
        return past_string(value) - value > LONG_TEXT ? past_string(value) : NULL;
    const char *end = value + 1 + (*value == '[' ? strspn(value + 1, "0123456789, \t\r\n") : 0);
    return *value == '[' && *end == ']' ? end + 1 : NULL;
}

// The line breaks stay, so that a fault further on has its own line.
static void add_offset(luaL_Buffer *json, const char *text, const char *start, const char *end) {
    luaL_addstring(json, number_text((double)(start + 1 - text)).text);
    for (; (start = memchr(start, '\n', (size_t)(end - start))); start++)
        luaL_addchar(json, '\n');
}

static void push_json(lua_State *L, const SourceText *source) {
    static const char KEY[] = "\"data\"";
    const char *copied = string_skip_bom(source->text), *at = copied;
    luaL_Buffer json;
    luaL_buffinit(L, &json);
    while ((at = strchr(at, '"'))) {
        bool is_data = strncmp(at, KEY, sizeof KEY - 1) == 0;
        at = past_string(at);
        const char *value = at + strspn(at, ": \t\r\n"),
                   *end = is_data ? end_of_tiles(value) : NULL;
        if (!end)
            continue;
        luaL_addlstring(&json, copied, (size_t)(value - copied));
        add_offset(&json, source->text, value, end);
        copied = at = end;
    }
    luaL_addstring(&json, copied);
    luaL_pushresult(&json);
    json_push_decoded(L, lua_tostring(L, -1), lua_rawlen(L, -1), JSON_KEYS_AS_WRITTEN,
                      source->label);
    lua_remove(L, -2);
}

Node node_open(lua_State *L, TiledFile *file, Place named_at) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    file->source = api_source_at(L, SOURCE_DATA, file->name.text, named_at);
    guard_spend(file->source.length);
    const char *start = string_skip_bom(file->source.text);
    start += strspn(start, " \t\r\n");
    if (*start == '{')
        push_json(L, &file->source);
    else if (*start == '<')
        tmx_push(L, &file->source, start);
    else
        api_error_at(L, (Place){file->source.index, 0}, "%s",
                     *start ? "not a file that Tiled saved" : "the file is empty");
    return (Node){L, file, lua_gettop(L)};
}

Place node_place(Node node) {
    lua_getfield(node.L, node.index, NODE_LINE);
    Place place = {node.file->source.index, (int)lua_tointeger(node.L, -1)};
    lua_pop(node.L, 1);
    return place;
}

void node_fail(Node node, const char *format, ...) {
    Error cause;
    va_list arguments;
    va_start(arguments, format);
    string_format_list(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    api_error_at(node.L, node_place(node), "%s", cause.text);
}

// Values. XML has only text, so a number or a flag may be either.

bool node_has(Node node, const char *key) {
    return api_has_option(node.L, node.index, key);
}

double node_within(Node node, const char *key, double usual, double least, double most) {
    if (!api_push_option(node.L, node.index, key))
        return usual;
    int is_number = 0;
    double number = lua_tonumberx(node.L, -1, &is_number);
    if (!is_number || !(number >= least && number <= most))
        node_fail(node, "%s must be a number from %.0f to %.0f, not '%.40s'", key, least, most,
                  lua_isstring(node.L, -1) ? lua_tostring(node.L, -1) : luaL_typename(node.L, -1));
    lua_pop(node.L, 1);
    return number;
}

double node_number(Node node, const char *key, double usual) {
    return node_within(node, key, usual, -1e9, 1e9);
}

const char *node_text(Node node, const char *key) {
    bool is_text = lua_getfield(node.L, node.index, key) == LUA_TSTRING;
    const char *text = is_text ? lua_tostring(node.L, -1) : "";
    lua_pop(node.L, 1);
    return text;
}

bool node_flag(Node node, const char *key, bool usual) {
    if (!api_push_option(node.L, node.index, key))
        return usual;
    const char *text = lua_isstring(node.L, -1) ? lua_tostring(node.L, -1) : "";
    bool on = lua_toboolean(node.L, -1) && !string_equal(text, "0") && !string_equal(text, "false");
    lua_pop(node.L, 1);
    return on;
}

// Tiled puts the alpha first.
Color node_color(Node node, const char *key, Color usual) {
    const char *text = node_text(node, key), *digits = text + (*text == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (!*text)
        return usual;
    if ((count != 6 && count != 8) || digits[count])
        node_fail(node, "%s must be a colour such as #ff8800, not '%.40s'", key, text);
    Color color = (Color)strtoul(digits, NULL, 16);
    return color << 8U | (count == 8 ? color >> 24U : 0xFFU);
}

// A ".." that is left over leads out of the game's folder, which the loader refuses.
Path node_path(Node node, const char *key) {
    const char *rest = node_text(node, key);
    if (path_is_absolute(rest))
        return path_format("%s", rest);
    Path path = node.file->name;
    path.text[path_name(path.text) - path.text] = '\0';
    for (size_t length; (length = strcspn(rest, "/\\"), rest[length]); rest += length + 1) {
        Path part = path_format("%.*s/", (int)length, rest);
        size_t end = strlen(path.text);
        if (string_equal(part.text, "../") && end > 0 && !string_starts_with(path.text, "../")) {
            path.text[end - 1] = '\0';
            path.text[path_name(path.text) - path.text] = '\0';
        } else if (length > 0 && !string_equal(part.text, "./")) {
            path = path_format("%s%s", path.text, part.text);
        }
    }
    return path_format("%s%s", path.text, rest);
}

AssetId node_image(Node node, const char *key) {
    if (!*node_text(node, key))
        return 0;
    return api_asset_at(node.L, node_path(node, key).text, ASSET_IMAGE, node_place(node));
}

const char *node_class(Node node) {
    return *node_text(node, "class") ? node_text(node, "class") : node_text(node, "type");
}

// Tables.

Node node_child(Node node, const char *key) {
    luaL_checkstack(node.L, LUA_MINSTACK, NULL);
    if (!api_push_option(node.L, node.index, key))
        lua_newtable(node.L);
    if (!lua_istable(node.L, -1))
        node_fail(node, "%s is not as Tiled saves it", key);
    return (Node){node.L, node.file, lua_gettop(node.L)};
}

void node_each(Node node, const char *key, NodeVisitor *visit, void *context) {
    lua_State *L = node.L;
    if (!node_has(node, key))
        return;
    int list = node_child(node, key).index;
    lua_pushnil(L);
    if (lua_rawlen(L, list) == 0 && lua_next(L, list))
        node_fail(node, "%s is not a list; save the file again with Tiled 1.2 or later", key);
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(L, list); i++) {
        guard_spend(200);
        lua_settop(L, list);
        if (lua_rawgeti(L, list, i) != LUA_TTABLE)
            node_fail(node, "%s is not as Tiled saves it", key);
        visit((Node){L, node.file, list + 1}, context);
    }
    lua_settop(L, list - 1);
}

// Properties.

static void push_color(Node property) {
    char text[16];
    Color color = node_color(property, "value", 0);
    string_format(text, sizeof text, "#%08x", color);
    lua_pushstring(property.L, *node_text(property, "value") ? text : NULL);
}

// JSON has the members of a class as a plain table.
static void push_members(Node property) {
    if (lua_getfield(property.L, property.index, "value") == LUA_TTABLE)
        return;
    lua_newtable(property.L);
    node_add_properties(property, lua_gettop(property.L));
}

static void push_property(Node property) {
    lua_State *L = property.L;
    const char *type = node_text(property, "type"), *text = node_text(property, "value");
    if (string_equal(type, "int") || string_equal(type, "float") || string_equal(type, "object"))
        api_push_whole(L, node_within(property, "value", 0, -WORLD_LIMIT, WORLD_LIMIT));
    else if (string_equal(type, "bool"))
        lua_pushboolean(L, node_flag(property, "value", false));
    else if (string_equal(type, "color"))
        push_color(property);
    else if (string_equal(type, "class"))
        push_members(property);
    else if (string_equal(type, "file") && *text)
        lua_pushstring(L, node_path(property, "value").text);
    else if (!api_push_option(L, property.index, "value"))
        lua_pushliteral(L, "");
}

static void add_property(Node property, void *table) {
    push_property(property);
    lua_setfield(property.L, *(int *)table, node_text(property, "name"));
}

void node_add_properties(Node node, int table) {
    node_each(node, "properties", add_property, &table);
}

typedef struct {
    bool given;
    Solidity solid;
} SolidProperty;

static void note_solidity(Node property, void *context) {
    const char *text = node_text(property, "value");
    if (!string_equal_any_case(node_text(property, "name"), "solid"))
        return;
    bool on_top = string_equal(text, "top");
    if (*text && !on_top && !string_equal(text, "true") && !string_equal(text, "false"))
        node_fail(property, "the property solid must be true, false or top, not '%.40s'", text);
    Solidity solid = node_flag(property, "value", true) ? SOLID_ALL_ROUND : SOLID_NOT;
    *(SolidProperty *)context = (SolidProperty){true, on_top ? SOLID_ON_TOP : solid};
}

bool node_solidity(Node node, Solidity *solid) {
    SolidProperty property = {false, *solid};
    node_each(node, "properties", note_solidity, &property);
    *solid = property.solid;
    return property.given;
}
