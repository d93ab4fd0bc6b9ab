// Checks on the values that a script passes in.
#include "script/vm/stack.h"

#include "base/maths.h"
#include "draw/color.h"

#include <math.h>
#include <stdlib.h>

static const char ASSET_IDS[ASSET_FONT + 1]; // a table for each kind

static const char *const TYPES[] = {
    [LUA_TNIL] = "nil",           [LUA_TBOOLEAN] = "a boolean",  [LUA_TNUMBER] = "a number",
    [LUA_TSTRING] = "a string",   [LUA_TTABLE] = "a table",      [LUA_TFUNCTION] = "a function",
    [LUA_TUSERDATA] = "a handle", [LUA_TTHREAD] = "a coroutine", [LUA_TLIGHTUSERDATA] = "data",
};

static const char *described(lua_State *L, int index) {
    const Handle *handle = handle_at(L, index);
    if (handle)
        return lua_pushfstring(L, "a %s", handle->type->name);
    int type = lua_type(L, index);
    return type == LUA_TNONE ? "nothing" : TYPES[type];
}

void api_wrong_type(lua_State *L, int index, const char *what, const char *wanted) {
    api_error(L, "%s must be %s, not %s", what, wanted, described(L, index));
}

void api_check_type(lua_State *L, int index, int type, const char *what) {
    if (lua_type(L, index) != type)
        api_wrong_type(L, index, what, type == LUA_TBOOLEAN ? "true or false" : TYPES[type]);
}

COLD static void refuse_extra(lua_State *L, int most) {
    int given = lua_gettop(L);
    while (given > most && lua_isnil(L, given))
        given--;
    if (given <= most)
        return;
    lua_Debug call;
    bool named = lua_getstack(L, 0, &call) && lua_getinfo(L, "n", &call) && call.name;
    api_refuse_idle(L, "%s was given %d argument%s too many, ending with %s",
                    named ? call.name : "the function", given - most, given - most > 1 ? "s" : "",
                    described(L, given));
}

inline void api_at_most(lua_State *L, int most) {
    luai_count(L, LUAI_COUNTDOWN / 32, (void)0); // any function of the API may take a while
    if (lua_gettop(L) > most)
        refuse_extra(L, most);
}

size_t api_list_length(lua_State *L, int index, const char *what) {
    api_check_type(L, index, LUA_TTABLE, what);
    index = lua_absindex(L, index);
    size_t length = lua_rawlen(L, index);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1))
        if (!lua_isinteger(L, -2) || (lua_Unsigned)lua_tointeger(L, -2) - 1 >= length)
            api_refuse_idle(L, "%s must be a plain list, with no names or gaps", what);
    return length;
}

double api_number(lua_State *L, int index, const char *what) {
    if (lua_type(L, index) != LUA_TNUMBER)
        api_wrong_type(L, index, what, "a number");
    double number = nvalue(stack_value(L, index));
    if (fabs(number) <= WORLD_LIMIT)
        return number;
    if (isfinite(number))
        api_error(L, "%s is %g, past the limit of %g", what, number, WORLD_LIMIT);
    api_error(L, "%s must be a finite number, not %s", what, isnan(number) ? "NaN" : "infinity");
}

const char *api_string(lua_State *L, int index, const char *what) {
    if (lua_type(L, index) != LUA_TSTRING)
        api_wrong_type(L, index, what, "a string");
    return getstr(tsvalue(stack_value(L, index)));
}

Name api_name(lua_State *L, int index, const char *what) {
    const char *string = api_string(L, index, what);
    size_t length = lua_rawlen(L, index);
    if (length == 0 || length >= sizeof(Name))
        api_error(L, "%s must have from 1 to %zu bytes, not %zu", what, sizeof(Name) - 1, length);
    if (!utf8_is_text(string, length))
        api_error(L, "%s is not UTF-8 text; save the file as UTF-8", what);
    return name_of(string);
}

bool api_push_option(lua_State *L, int table, const char *name) {
    if (!lua_istable(L, table))
        return false;
    table = lua_absindex(L, table);
    lua_pushstring(L, name);
    bool given = lua_rawget(L, table) != LUA_TNIL;
    lua_pop(L, !given);
    return given;
}

bool api_has_option(lua_State *L, int table, const char *name) {
    bool has = api_push_option(L, table, name);
    lua_pop(L, has);
    return has;
}

void api_set_whole(lua_State *L, const char *key, double number) {
    api_push_whole(L, number);
    lua_setfield(L, -2, key);
}

const char *api_text_option(lua_State *L, int table, const char *name) {
    if (!api_push_option(L, table, name))
        return "";
    api_string(L, -1, name);
    return api_keep_string(L, -1);
}

void api_push_whole(lua_State *L, double number) {
    value_set_whole(stack_add(L), number);
}

static void copy_table(lua_State *L, int depth) {
    enum { MAX_DEPTH = 16 };
    if (depth > MAX_DEPTH)
        api_error(L, "a field's default or a property holds tables more than %d deep", MAX_DEPTH);
    luaL_checkstack(L, 5, NULL);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, -3); lua_rawset(L, -4)) {
        if (lua_istable(L, -1))
            copy_table(L, depth + 1);
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
    if (lua_getmetatable(L, -2))
        lua_setmetatable(L, -2);
    lua_remove(L, -2);
}

void api_copy_table(lua_State *L) {
    copy_table(L, 1);
}

// Points.

Vector api_point(lua_State *L, int index) {
    double x = api_number(L, index, "x");
    return (Vector){x, api_number(L, index + 1, "y")};
}

void api_read_points(lua_State *L, int table, Points *points, size_t limit) {
    if (!lua_istable(L, table) || lua_rawlen(L, table) % 2 != 0)
        api_error(L, "the points must be a list of numbers in pairs: { x1, y1, x2, y2 }");
    if (lua_rawlen(L, table) == 0)
        api_list_length(L, table, "the points");
    if (lua_rawlen(L, table) / 2 > limit)
        api_error(L, "more than the limit of %zu points", limit);
    points->count = 0;
    for (lua_Integer i = 1, numbers = (lua_Integer)lua_rawlen(L, table); i < numbers; i += 2) {
        lua_rawgeti(L, table, i);
        lua_rawgeti(L, table, i + 1);
        Vector point = api_point(L, lua_gettop(L) - 1);
        *API_PUSH(L, points) = point;
        lua_pop(L, 2);
    }
}

// Colours.

static Color color_of_table(lua_State *L, int table, const char *what) {
    Color color = 0;
    if (lua_rawlen(L, table) > 4)
        api_refuse_idle(L, "%s has up to four parts: red, green, blue and opacity", what);
    for (int i = 1; i <= 4; i++) {
        bool opaque = lua_rawgeti(L, table, i) == LUA_TNIL && i == 4;
        double share = opaque ? 1 : api_number(L, -1, "each part of a colour");
        if (share > 1.5)
            api_error(L, "the parts of %s go from 0 to 1, not to 255", what);
        color = color << 8U | (Color)lround(clamp(share, 0, 1) * 255);
        lua_pop(L, 1);
    }
    return color;
}

Color api_color(lua_State *L, int index, const char *what) {
    if (lua_istable(L, index))
        return color_of_table(L, lua_absindex(L, index), what);
    const char *text = api_string(L, index, what);
    Color color = 0;
    if (!color_parse(text, &color))
        api_error(L, "%s must be a colour such as \"#ff8800\", not '%.40s'", what, text);
    return color;
}

// Assets.

// A replay plays without the files that it lacks, so play must never learn that one is missing.
// Drawing may, because it leaves no trace.
static void check_in_play(lua_State *L, AssetId asset, Place place) {
    const ScriptHost *host = script_of(L)->host;
    Error error;
    if (host->check_asset(host->context, asset, &error))
        return;
    if (script_of(L)->canvas)
        api_error_at(L, place, "%s", error.text);
    if (call_stack_is_protected(vm_of(L))) {
        errors_warn(L, place, "%s", error.text);
        return;
    }
    lua_pushstring(L, error.text);
    errors_handle(L); // past any coroutine.resume
}

AssetId api_asset_at(lua_State *L, const char *name, AssetKind kind, Place place) {
    const ScriptHost *host = script_of(L)->host;
    Error error;
    AssetId asset = host->asset(host->context, name, kind, &error);
    if (!asset)
        api_error_at(L, place, "%s", error.text);
    if (script_of(L)->loading)
        *API_PUSH(L, &core_of(L)->assets_to_check) = (AssetUse){asset, place};
    else
        check_in_play(L, asset, place);
    return asset;
}

COLD static AssetId look_up_asset(lua_State *L, int index, AssetKind kind, const char *what) {
    const char *name = api_string(L, index, what);
    index = lua_absindex(L, index);
    api_push_table(L, &ASSET_IDS[kind]);
    lua_pushvalue(L, index);
    lua_rawget(L, -2);
    AssetId asset = (AssetId)lua_tointeger(L, -1);
    if (!asset) {
        asset = api_asset_at(L, name, kind, api_place(L));
        lua_pushvalue(L, index);
        lua_pushinteger(L, asset);
        lua_rawset(L, -4);
    }
    lua_pop(L, 2);
    stack_remember(L, index, &ASSET_IDS[kind], asset);
    return asset;
}

AssetId api_asset(lua_State *L, int index, AssetKind kind, const char *what) {
    const size_t *known = stack_recall(L, index, &ASSET_IDS[kind]);
    return known ? (AssetId)*known : look_up_asset(L, index, kind, what);
}

void values_check_assets(lua_State *L) {
    const ScriptHost *host = script_of(L)->host;
    host->declared(host->context);
    const Core *core = core_of(L);
    for (size_t i = 0; i < core->assets_to_check.count; i++) {
        const AssetUse *use = &core->assets_to_check.items[i];
        Error error;
        guard_renew();
        if (!host->check_asset(host->context, use->asset, &error))
            api_error_at(L, use->named_at, "%s", error.text);
    }
    API_EACH(L, check);
}
