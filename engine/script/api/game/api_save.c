// save, saved and read: a game's own data. A script never touches a file. What it saves is a datum
// of the world, which the host keeps; what it reads is a source, which is watched and recorded.
#include "script/bind/json.h"

enum { MAX_SAVED_KEYS = 1000 };

static bool is_from_host(const char *key) {
    return *key == '@';
}

static void check_room(lua_State *L, const World *world, const char *key, size_t bytes) {
    size_t keys = 1;
    for (size_t i = 0; i < world->data.count; i++) {
        const Datum *datum = &world->data.items[i];
        if (!is_from_host(datum->key.text) && !string_equal(datum->key.text, key)) {
            keys++;
            bytes += strlen(datum->json.items);
        }
    }
    if (keys > MAX_SAVED_KEYS)
        api_error(L, "save: more than the limit of %d keys; put them in one table", MAX_SAVED_KEYS);
    if (bytes > MAX_JSON_BYTES)
        api_error(L, "save: more than the limit of %zu MB in all", MAX_JSON_BYTES / MEBIBYTE);
}

static int l_save(lua_State *L) {
    api_at_most(L, 2);
    World *world = api_playing(L, "save");
    Name key = api_name(L, 1, "the key");
    if (is_from_host(key.text))
        api_error(L, "save: '%s' starts with @, so it is Pipit's and can only be read", key.text);
    if (lua_isnone(L, 2))
        api_error(L, "save needs a value; to forget '%s', save nil", key.text);
    const char *json = json_push_encoded(L, 2, JSON_KEYS_EXACT, "save");
    const char *before = world_datum(world, key.text);
    if (string_equal(before ? before : "null", json))
        return 0;
    check_room(L, world, key.text, strlen(json));
    world_save_datum(world, &key, json);
    api_effect(L, (Effect){.kind = EFFECT_SAVE, .name = key.text, .text = json});
    return 0;
}

static int l_saved(lua_State *L) {
    api_at_most(L, 2);
    Name key = api_name(L, 1, "the key");
    const Script *script = script_of(L);
    const char *json =
        (script->loading ? world_datum_for_loading : world_datum)(script->world, key.text);
    lua_settop(L, 2);
    if (json && !string_equal(json, "null"))
        json_push_decoded(L, json, strlen(json),
                          is_from_host(key.text) ? JSON_KEYS_AS_WRITTEN : JSON_KEYS_EXACT,
                          key.text);
    return 1;
}

static void push_with_plain_line_ends(lua_State *L, const char *text) {
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (; *text; text++)
        if (text[0] != '\r' || text[1] != '\n')
            luaL_addchar(&buffer, *text == '\r' ? '\n' : *text);
    luaL_pushresult(&buffer);
}

static int l_read(lua_State *L) {
    api_at_most(L, 1);
    api_declaring(L, "read");
    const char *name = api_string(L, 1, "the file's name");
    SourceText source = api_source(L, SOURCE_DATA, name);
    const char *text = string_skip_bom(source.text);
    if (string_ends_with_any_case(name, ".json"))
        json_push_decoded(L, text, strlen(text), JSON_KEYS_AS_WRITTEN, source.label);
    else
        push_with_plain_line_ends(L, text);
    return 1;
}

static const luaL_Reg FUNCTIONS[] = {
    {"save", l_save}, {"saved", l_saved}, {"read", l_read}, {NULL, NULL}};

const ApiModule api_save = {.functions = FUNCTIONS};
