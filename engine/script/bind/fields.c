// Reads and writes the structs that sim/field.h describes.
#include "script/bind/animations.h"
#include "script/vm/stack.h"

const char *const API_ANY_OTHERS[] = {NULL};

// The usual other spelling of a word, and then Pipit's.
static const char *const SPELLINGS[][2] = {
    {"behavior", "behaviour"}, {"bottom_colour", "bottom_color"},        {"center", "centre"},
    {"colour", "color"},       {"pixels_per_meter", "pixels_per_metre"},
};

const char *api_respelt(const char *word) {
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++)
        if (string_equal(SPELLINGS[i][0], word))
            return SPELLINGS[i][1];
    return word;
}

static void push_index(lua_State *L, const FieldTable *fields) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, fields) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    heap_push_own_table(L, 0, (int)fields->count);
    for (size_t i = 0; i < fields->count; i++) {
        lua_pushinteger(L, (lua_Integer)i + 1);
        lua_setfield(L, -2, fields->items[i].name);
    }
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, fields);
}

// Gives the field's number from 1, or 0. Names that are no field join the index too, up to a point.
COLD static size_t look_up(lua_State *L, const FieldTable *fields, int key) {
    enum { MOST_UNKNOWN = 1024 };
    if (lua_type(L, key) != LUA_TSTRING)
        return 0;
    key = lua_absindex(L, key);
    push_index(L, fields);
    lua_pushvalue(L, key);
    bool listed = lua_rawget(L, -2) != LUA_TNIL;
    if (!listed) {
        lua_getfield(L, -2, api_respelt(lua_tostring(L, key)));
        lua_replace(L, -2);
    }
    size_t number = (size_t)lua_tointeger(L, -1);
    if (!listed && core_of(L)->unknown_fields < MOST_UNKNOWN) {
        core_of(L)->unknown_fields++;
        lua_pushvalue(L, key);
        lua_pushinteger(L, (lua_Integer)number);
        lua_rawset(L, -4);
        listed = true;
    }
    lua_pop(L, 2);
    if (listed)
        stack_remember(L, key, fields, number);
    return number;
}

bool api_is_listed(const char *const *others, const char *name) {
    while (others && *others && !string_equal(*others, name))
        others++;
    return others && *others;
}

inline const Field *api_find_field(lua_State *L, const FieldTable *fields, int key) {
    const size_t *known = stack_recall(L, key, fields);
    size_t number = known ? *known : look_up(L, fields, key);
    return number ? &fields->items[number - 1] : NULL;
}

static bool is_respelt_color(lua_State *L, const Field *field, int key) {
    return field->type == FIELD_COLOR && !string_equal(lua_tostring(L, key), field->name);
}

bool api_field_yields(lua_State *L, const Field *field, int key) {
    return field->flags & FIELD_YIELDS || is_respelt_color(L, field, key);
}

void api_unknown_field(lua_State *L, const FieldTable *fields, int key, const char *const *others) {
    Suggestion suggestion = suggest_for(api_string(L, key, "the name of a field"));
    for (size_t i = 0; i < fields->count; i++)
        suggest_offer(&suggestion, fields->items[i].name); // NOLINT: the items are never NULL
    for (; others && *others; others++)
        suggest_offer(&suggestion, *others);
    api_error(L, "%s has no field '%s'%s", fields->noun, suggestion.wanted,
              suggest_hint(&suggestion));
}

// Reading.

static void push_color(lua_State *L, Color color) {
    char text[16];
    bool opaque = (color & 0xFFU) == 0xFF;
    string_format(text, sizeof text, opaque ? "#%06x" : "#%08x", opaque ? color >> 8U : color);
    lua_pushstring(L, text);
}

static void push_image(lua_State *L, AssetId image) {
    const ScriptHost *host = script_of(L)->host;
    lua_pushstring(L, image ? host->asset_name(host->context, image) : NULL);
}

static void push_pair(lua_State *L, const double *pair) {
    lua_createtable(L, 2, 0);
    for (int i = 0; i < 2; i++) {
        api_push_whole(L, pair[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

void api_push_field(lua_State *L, const Field *field, const void *object) {
    const void *place = (const char *)object + field->offset;
    switch (field->type) {
    case FIELD_NUMBER:
        if (field->flags & FIELD_WHOLE)
            api_push_whole(L, *(const double *)place);
        else
            lua_pushnumber(L, *(const double *)place);
        break;
    case FIELD_FLAG:
        lua_pushboolean(L, *(const bool *)place);
        break;
    case FIELD_CHOICE:
        lua_pushstring(L, field->choices[*(const uint8_t *)place]);
        break;
    case FIELD_COLOR:
        push_color(L, *(const Color *)place);
        break;
    case FIELD_IMAGE:
        push_image(L, *(const AssetId *)place);
        break;
    case FIELD_ANIMATION:
        (field->flags & FIELD_READ_ONLY ? animation_push_done : animation_push_name)(L, object);
        break;
    case FIELD_PAIR:
        push_pair(L, place);
        break;
    }
}

// Writing.

static double check_number(lua_State *L, const Field *field, int value) {
    double number = api_number(L, value, field->name);
    if (field_allows(field, number))
        return number;
    if (number < field->min)
        api_error(L, "%s must be at least %g, not %g", field->name, field->min, number);
    api_error(L, "%s is %g, past the limit of %g", field->name, number, field->max);
}

static uint8_t check_choice(lua_State *L, const Field *field, int value) {
    const char *wanted = api_string(L, value, field->name);
    for (uint8_t i = 0; field->choices[i]; i++)
        if (string_equal(field->choices[i], wanted) ||
            string_equal(field->choices[i], api_respelt(wanted)))
            return i;
    Suggestion suggestion = suggest_for(wanted);
    for (const char *const *choice = field->choices; *choice; choice++)
        suggest_offer(&suggestion, *choice);
    api_error(L, "%s cannot be '%s'%s", field->name, wanted, suggest_hint(&suggestion));
}

static void set_pair(lua_State *L, const Field *field, double *pair, int value) {
    if (lua_type(L, value) == LUA_TNUMBER) {
        pair[0] = pair[1] = check_number(L, field, value);
        return;
    }
    if (!lua_istable(L, value) || lua_rawlen(L, value) != 2)
        api_error(L, "%s must be two numbers, as in { 24, 24 }", field->name);
    for (int i = 0; i < 2; i++) {
        lua_rawgeti(L, value, i + 1);
        pair[i] = check_number(L, field, -1);
        lua_pop(L, 1);
    }
}

__attribute__((noinline)) static void set_any(lua_State *L, const Field *field, void *object,
                                              int value) {
    void *place = (char *)object + field->offset;
    if (field->flags & FIELD_READ_ONLY)
        api_error(L, "%s can be read but not set", field->name);
    switch (field->type) {
    case FIELD_NUMBER:
        *(double *)place = field->flags & FIELD_OR_NONE && !lua_toboolean(L, value)
                               ? WORLD_LIMIT
                               : check_number(L, field, value);
        break;
    case FIELD_FLAG:
        api_check_type(L, value, LUA_TBOOLEAN, field->name);
        *(bool *)place = lua_toboolean(L, value);
        break;
    case FIELD_CHOICE:
        *(uint8_t *)place = check_choice(L, field, value);
        break;
    case FIELD_COLOR:
        *(Color *)place = api_color(L, value, field->name);
        break;
    case FIELD_IMAGE:
        *(AssetId *)place =
            lua_toboolean(L, value) ? api_asset(L, value, ASSET_IMAGE, field->name) : 0;
        break;
    case FIELD_ANIMATION:
        animation_set(L, object, value);
        break;
    case FIELD_PAIR:
        set_pair(L, field, place, lua_absindex(L, value));
        break;
    }
}

inline void api_set_field(lua_State *L, const Field *field, void *object, int value) {
    if (field->flags & FIELD_READ_ONLY ||
        !value_store(stack_value(L, value), field, (char *)object + field->offset))
        set_any(L, field, object, value);
}

// Tables of options. One is walked once, in whatever order is quickest, and its fields are then set
// in the order of their FieldTable, so that neither the result nor the error depends on its layout.

enum { MOST_GIVEN = 128 }; // more than any FieldTable has, in both spellings

typedef struct {
    const Field *field;
    int value; // on the stack, after its key
} Given;

// `size` comes before `width`, so that `width` wins.
static bool comes_before(const Field *a, const Field *b) {
    return (a->flags ^ b->flags) & FIELD_ALIAS ? a->flags & FIELD_ALIAS : a < b;
}

static void insert_given(Given *all, size_t count, Given given) {
    for (; count > 0 && comes_before(given.field, all[count - 1].field); count--)
        all[count] = all[count - 1];
    all[count] = given;
}

// Gives how many entries are fields, and leaves those on the stack.
static size_t gather(lua_State *L, int table, const FieldTable *fields, bool exact, Given *all,
                     bool *has_others) {
    size_t count = 0;
    luaL_checkstack(L, 2 * (int)fields->count + LUA_MINSTACK, NULL);
    const Table *options = hvalue(value_at(L, table));
    size_t slot = 0;
    TValue name;
    for (const TValue *value; count < MOST_GIVEN && (value = table_step(options, &slot, &name));) {
        value_push(L, &name);
        int key = lua_gettop(L);
        const Field *field = api_find_field(L, fields, key);
        if (!field || (exact && api_field_yields(L, field, key))) {
            *has_others = true;
            lua_pop(L, 1);
            continue;
        }
        value_push(L, value);
        insert_given(all, count++, (Given){field, key + 1});
    }
    return count;
}

static void check_others(lua_State *L, int table, const FieldTable *fields,
                         const char *const *others) {
    int key = lua_gettop(L) + 1;
    for (lua_pushnil(L); api_next(L, table); lua_pop(L, 1)) {
        if (api_find_field(L, fields, key))
            continue;
        errors_check_named(L, key, fields->noun);
        if (!api_is_listed(others, lua_tostring(L, key)))
            api_unknown_field(L, fields, key, others);
    }
}

bool api_read_fields(lua_State *L, int table, const FieldTable *fields, void *object,
                     const char *const *others) {
    if (lua_isnoneornil(L, table))
        return false;
    table = lua_absindex(L, table);
    if (!lua_istable(L, table))
        api_wrong_type(L, table, lua_pushfstring(L, "the fields of %s", fields->noun), "a table");
    int top = lua_gettop(L);
    Given all[MOST_GIVEN];
    bool has_others = false;
    size_t count = gather(L, table, fields, others == API_ANY_OTHERS, all, &has_others);
    if (has_others && others != API_ANY_OTHERS)
        check_others(L, table, fields, others);
    for (size_t i = 0; i < count; i++) {
        if (i + 1 < count && all[i].field == all[i + 1].field)
            api_error(L, "%s is given twice, in two spellings", all[i].field->name);
        api_set_field(L, all[i].field, object, all[i].value);
    }
    lua_settop(L, top);
    return has_others;
}

// Namespaces.

static int unknown_member(lua_State *L) {
    Suggestion suggestion = suggest_for(api_string(L, 2, "the name"));
    for (const luaL_Reg *member = lua_touserdata(L, lua_upvalueindex(1)); member->name; member++)
        suggest_offer(&suggestion, member->name);
    api_unknown(L, lua_tostring(L, lua_upvalueindex(2)), suggestion);
}

void api_open_namespace(lua_State *L, const char *name, const luaL_Reg *members) {
    lua_newtable(L);
    luaL_setfuncs(L, members, 0);
    lua_newtable(L);
    lua_pushlightuserdata(L, (void *)members);
    lua_pushfstring(L, "function of %s", name);
    lua_pushcclosure(L, unknown_member, 2);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_setglobal(L, name);
}
