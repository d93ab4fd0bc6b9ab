// tunable, group and preset. From the weakest to the strongest, a value comes from its default,
// from an `extends`, and from a setting.
#include "script/vm/core.h"

#include "base/maths.h"
#include "draw/color.h"

#include <math.h>

enum { MAX_TUNABLES = 5000, MAX_CHOICES = 200, MAX_PRESETS = 500 };

// Another default, from an `extends`. Its value is in the table OVERRIDES, by name.
typedef struct {
    Name name;
    Place given_at;
} Override;

typedef struct {
    const char *name;
    bool folded;
} Group;

typedef struct {
    ARRAY(Override) overrides;
    Group group;
    size_t group_file;
} Declared;

static const char OVERRIDES, VALUES;

static const Field RANGE[] = {
    FIELD(Tunable, min, .type = FIELD_NUMBER),
    FIELD(Tunable, max, .type = FIELD_NUMBER),
    FIELD(Tunable, step, .max = WORLD_LIMIT),
    FIELD(Tunable, narrows, .type = FIELD_FLAG),
};
static const Field FOLDING[] = {FIELD(Group, folded, .type = FIELD_FLAG)};

static const FieldTable TUNABLE_FIELDS = FIELD_TABLE("a tunable", RANGE);
static const FieldTable GROUP_FIELDS = FIELD_TABLE("a group", FOLDING);
static const char *const TUNABLE_OTHERS[] = {"label", "unit", "help", "choices", NULL};

static Declared *declared_by(lua_State *L) {
    return api_state(script_of(L), tunable);
}

static bool push_named(lua_State *L, const char *table, const char *name) {
    api_push_table(L, table);
    return api_push_option(L, -1, name);
}

static Vector point_on_top(lua_State *L, const char *name) {
    if (!lua_istable(L, -1) || lua_rawlen(L, -1) != 2)
        api_error(L, "%s is a table, so it must be a curve such as { { 0, 1 }, { 10, 2.5 } }",
                  name);
    lua_rawgeti(L, -1, 1);
    lua_rawgeti(L, -2, 2);
    Vector point = {api_number(L, -2, "a point's x"), api_number(L, -1, "a point's y")};
    lua_pop(L, 3);
    return point;
}

static Name text_of_curve(lua_State *L, int index, const char *name) {
    Polyline line = {.count = lua_rawlen(L, index)};
    Name text;
    if (line.count > POLYLINE_POINTS)
        api_error(L, "%s: a curve can have %d points", name, POLYLINE_POINTS);
    for (size_t i = 0; i < line.count || i < 2; i++) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        line.points[i] = point_on_top(L, name);
    }
    api_list_length(L, index, name);
    if (!polyline_text(&line, &text))
        api_error(L, "%s has too many digits; round its points", name);
    return text;
}

// The value at `index`, as it would be typed.
static Name text_of(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) == LUA_TNUMBER)
        return name_of(number_text(api_number(L, index, name)).text);
    if (lua_isboolean(L, index))
        return name_of(lua_toboolean(L, index) ? "true" : "false");
    if (lua_istable(L, index))
        return text_of_curve(L, index, name);
    if (lua_type(L, index) != LUA_TSTRING)
        api_wrong_type(L, index, name, "a number, a boolean, a string or a curve");
    return api_name(L, index, name);
}

static double parse_at(lua_State *L, const Tunable *tunable, const char *text, Place place) {
    Error error;
    double value = 0;
    if (!tunable_parse(tunable, text, &value, &error))
        api_error_at(L, place, "%s", error.text);
    return value;
}

// A colour keeps the spelling that the script gave it.
static const char *keep_text(lua_State *L, const Tunable *tunable, const char *text) {
    if (tunable->type != TUNABLE_COLOR && tunable->type != TUNABLE_CURVE)
        return NULL;
    if (tunable->type == TUNABLE_COLOR)
        lua_pushfstring(L, "#%s", text + (*text == '#'));
    else
        lua_pushstring(L, tunable_respelt(tunable, text).text);
    const char *kept = api_keep_string(L, -1);
    lua_pop(L, 1);
    return kept;
}

static void set_file_value(lua_State *L, Tunable *tunable, const char *text) {
    double value = parse_at(L, tunable, text, tunable->set_at);
    tunable->text = tunable->file_text = keep_text(L, tunable, text);
    tunable->file_value = value;
}

static const Polyline *keep_curve(lua_State *L, const char *text) {
    Polyline *line = api_allocate(L, sizeof *line);
    polyline_parse(text, line, IGNORE_ERROR("it has been parsed before"));
    return line;
}

// Options.

static void read_choices(lua_State *L, Tunable *tunable) {
    if (!api_push_option(L, 3, "choices")) {
        if (tunable->type == TUNABLE_CHOICE)
            *API_PUSH(L, &tunable->choices) = name_of(lua_tostring(L, 2));
        return;
    }
    api_check_type(L, 2, LUA_TSTRING, "the default of a choice");
    api_list_length(L, -1, "choices");
    for (int i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
        if (i > MAX_CHOICES)
            api_error(L, "a tunable can have %d choices", MAX_CHOICES);
        Name choice = api_name(L, -1, "a choice");
        *API_PUSH(L, &tunable->choices) = choice;
    }
}

// A plot that the script left open has room for half as much again.
static void cover_curve(Tunable *tunable) {
    Polyline line;
    polyline_parse(tunable->file_text, &line, IGNORE_ERROR("it has been parsed before"));
    double low = 0, high = 0;
    for (size_t i = 0; i < line.count; i++) {
        low = lesser(low, 1.5 * line.points[i].y);
        high = greater(high, 1.5 * line.points[i].y);
    }
    if (isnan(tunable->min) && !(low >= tunable->max))
        tunable->min = low;
    if (isnan(tunable->max) && high > tunable->min)
        tunable->max = high;
}

// A slider that the script left open covers three times the default.
static void settle_range(lua_State *L, Tunable *tunable) {
    if (tunable->type == TUNABLE_CURVE)
        cover_curve(tunable);
    double value = tunable->type == TUNABLE_CURVE ? 0 : tunable->file_value,
           reach = value == 0 ? 1 : 3 * fabs(value);
    if (isnan(tunable->min))
        tunable->min = lesser(value < 0 ? -reach : 0, isnan(tunable->max) ? 0 : tunable->max - 1);
    if (isnan(tunable->max))
        tunable->max = greater(value < 0 ? 0 : reach, tunable->min + reach);
    if (tunable->min > tunable->max)
        api_error(L, "%s has a min of %g, above its max of %g", tunable->name.text, tunable->min,
                  tunable->max);
    double span = greater(tunable->max - tunable->min, 1e-9);
    if (tunable->step == 0)
        tunable->step = greater(pow(10, floor(log10(span / 30))), lua_isinteger(L, 2) && span > 4);
}

static TunableType type_of_default(lua_State *L) {
    if (lua_type(L, 2) == LUA_TNUMBER)
        return TUNABLE_NUMBER;
    if (lua_isboolean(L, 2))
        return TUNABLE_FLAG;
    if (lua_istable(L, 2))
        return TUNABLE_CURVE;
    return color_parse(lua_tostring(L, 2), &(Color){0}) && !api_push_option(L, 3, "choices")
               ? TUNABLE_COLOR
               : TUNABLE_CHOICE;
}

static void read_declaration(lua_State *L, Tunable *tunable) {
    Name text = text_of(L, 2, "the default");
    tunable->type = type_of_default(L);
    tunable->min = tunable->max = NAN;
    api_read_fields(L, 3, &TUNABLE_FIELDS, tunable, TUNABLE_OTHERS);
    if (tunable->narrows && tunable->type != TUNABLE_FLAG)
        api_error(L, "only a switch can have narrows = true");
    bool has_range = !isnan(tunable->min) || !isnan(tunable->max) || tunable->step != 0;
    if (has_range && tunable->type != TUNABLE_NUMBER && tunable->type != TUNABLE_CURVE)
        api_refuse_idle(L,
                        "min, max and step are for a tunable whose default is a number or a curve");
    tunable->label = api_text_option(L, 3, "label");
    tunable->unit = api_text_option(L, 3, "unit");
    tunable->help = api_text_option(L, 3, "help");
    read_choices(L, tunable);
    set_file_value(L, tunable, text.text);
    settle_range(L, tunable);
}

// Values.

static void apply_override(lua_State *L, Tunable *tunable) {
    const Declared *declared = declared_by(L);
    if (!push_named(L, &OVERRIDES, tunable->name.text))
        return;
    size_t index = FIND_NAMED(&declared->overrides, tunable->name.text);
    tunable->set_at = declared->overrides.items[index].given_at;
    set_file_value(L, tunable, lua_tostring(L, -1));
}

static bool default_was_edited(const Tunable *tunable, const Tunables *before) {
    size_t index = FIND_INDEXED(&before->all, tunable->name.text);
    if (index == NOT_FOUND)
        return true;
    const Tunable *old = &before->all.items[index];
    return !string_equal(tunable_text(old, old->file_value).text,
                         tunable_text(tunable, tunable->file_value).text);
}

static void apply_setting(lua_State *L, Tunable *tunable) {
    const ScriptOrder *order = core_of(L)->order;
    size_t index = FIND_NAMED(order->settings, tunable->name.text);
    tunable->value = tunable->file_value;
    if (index == NOT_FOUND ||
        (order->before_edit && default_was_edited(tunable, order->before_edit)))
        return;
    Error error;
    double value = 0;
    const char *text = order->settings->items[index].value.text;
    tunable->has_setting = tunable_parse(tunable, text, &value, &error);
    if (!tunable->has_setting && !order->before_edit)
        errors_abandon(L, &error);
    if (!tunable->has_setting)
        return;
    tunable->text = keep_text(L, tunable, tunable_respelt(tunable, text).text);
    tunable->value = value;
}

// It holds only the name, so a copy that play has kept follows a change too.
static int call_curve(lua_State *L) {
    const Tunables *tunables = &script_of(L)->tunables;
    const char *name = lua_tostring(L, lua_upvalueindex(1));
    size_t index = FIND_INDEXED(&tunables->all, name);
    api_at_most(L, 1);
    if (index == NOT_FOUND || !tunables->all.items[index].curve)
        api_error(L, "'%s' is no longer a curve", name);
    lua_pushnumber(L,
                   polyline_at(tunables->all.items[index].curve, api_number(L, 1, "a curve's x")));
    return 1;
}

static void push_curve(lua_State *L, const Tunable *tunable) {
    lua_pushstring(L, tunable->name.text);
    lua_pushcclosure(L, call_curve, 1);
}

static void push_value(lua_State *L, const Tunable *tunable) {
    if (tunable_is_string(tunable))
        lua_pushstring(L, tunable_text(tunable, tunable->value).text);
    else if (tunable->type == TUNABLE_CURVE)
        push_curve(L, tunable);
    else if (tunable->type == TUNABLE_FLAG)
        lua_pushboolean(L, tunable->value != 0);
    else if (lua_isinteger(L, 2))
        api_push_whole(L, tunable->value);
    else
        lua_pushnumber(L, tunable->value);
}

static void refuse_second(lua_State *L, const char *name) {
    const Tunables *tunables = &script_of(L)->tunables;
    Place first = tunables->all.items[FIND_INDEXED(&tunables->all, name)].declared_at;
    api_error(L,
              "'%s' is already a tunable, at %s:%d; a variant gives it another default with "
              "extends(game, { %s = ... })",
              name, core_of(L)->files.items[first.file].label, first.line, name);
}

static int declare(lua_State *L, Name name) {
    Tunables *tunables = &api_declaring(L, "tunable")->tunables;
    if (push_named(L, &VALUES, name.text))
        refuse_second(L, name.text);
    if (tunables->all.count == MAX_TUNABLES)
        api_error(L, "a game can declare %d tunables", MAX_TUNABLES);
    if (strpbrk(name.text, "= \t\r\n"))
        api_error(L,
                  "a tunable's name cannot have spaces or '=', as '%s' does; its slider's label "
                  "can, as in { label = \"%s\" }",
                  name.text, name.text);
    const Declared *declared = declared_by(L);
    Place place = api_place(L);
    Group group = declared->group_file == place.file ? declared->group : (Group){"", false};
    Tunable tunable = {.name = name,
                       .group = group.name,
                       .folded = group.folded,
                       .declared_at = place,
                       .set_at = place};
    read_declaration(L, &tunable);
    apply_override(L, &tunable);
    apply_setting(L, &tunable);
    tunable.curve = tunable.type == TUNABLE_CURVE ? keep_curve(L, tunable.text) : NULL;
    *API_PUSH_INDEXED(L, &tunables->all, name_key(name.text)) = tunable;
    api_push_table(L, &VALUES);
    push_value(L, &tunable);
    lua_setfield(L, -2, name.text);
    lua_getfield(L, -1, name.text);
    return 1;
}

static int l_tunable(lua_State *L) {
    if (lua_type(L, 2) == LUA_TNUMBER && lua_type(L, 3) == LUA_TNUMBER)
        api_error(L, "the options must be a table; write decimals with a point, not a comma");
    api_at_most(L, 3);
    Name name = api_name(L, 1, "the tunable's name");
    bool has_default = lua_gettop(L) > 1;
    lua_settop(L, 3);
    if (has_default)
        return declare(L, name);
    if (!push_named(L, &VALUES, name.text))
        api_unknown(L, "tunable", SUGGEST_NAMED(&script_of(L)->tunables.all, name.text));
    return 1;
}

// A group lasts until the next, or the end of its file.
static int l_group(lua_State *L) {
    api_at_most(L, 2);
    api_declaring(L, "group");
    api_string(L, 1, "the group's name");
    Declared *declared = declared_by(L);
    declared->group = (Group){api_keep_string(L, 1), false};
    declared->group_file = api_place(L).file;
    api_read_fields(L, 2, &GROUP_FIELDS, &declared->group, NULL);
    return 0;
}

// Tables of values, as a preset and an `extends` have.

Settings api_read_settings(lua_State *L, int table, const char *what) {
    Settings settings = {0};
    api_check_type(L, table, LUA_TTABLE, what);
    table = lua_absindex(L, table);
    int key = lua_gettop(L) + 1;
    for (lua_pushnil(L); api_next(L, table); lua_settop(L, key)) {
        errors_check_named(L, key, what);
        Name name = api_name(L, key, "a tunable's name"), value = text_of(L, key + 1, name.text);
        *API_PUSH(L, &settings) = (Setting){name, value};
    }
    return settings;
}

static int l_preset(lua_State *L) {
    api_at_most(L, 2);
    Tunables *tunables = &api_declaring(L, "preset")->tunables;
    Name name = api_name(L, 1, "the preset's name");
    Preset preset = {name, api_read_settings(L, 2, "a preset"), api_place(L)};
    size_t index = FIND_NAMED(&tunables->presets, name.text);
    if (index == NOT_FOUND && tunables->presets.count == MAX_PRESETS)
        api_error(L, "a game can declare %d presets", MAX_PRESETS);
    *(index == NOT_FOUND ? API_PUSH(L, &tunables->presets) : &tunables->presets.items[index]) =
        preset;
    return 0;
}

// Stronger files come here first, so the first to name a tunable wins.
void tunable_note_overrides(lua_State *L, int index) {
    Settings settings = api_read_settings(L, index, "the table after extends");
    Place place = api_place(L);
    int top = lua_gettop(L);
    for (size_t i = 0; i < settings.count; i++, lua_settop(L, top)) {
        const Setting *setting = &settings.items[i];
        if (push_named(L, &VALUES, setting->name.text))
            api_error(L, "'%s' already has its value; extends must come first in the file",
                      setting->name.text);
        if (push_named(L, &OVERRIDES, setting->name.text))
            continue;
        lua_pushstring(L, setting->value.text);
        lua_setfield(L, -2, setting->name.text);
        *API_PUSH(L, &declared_by(L)->overrides) = (Override){setting->name, place};
    }
}

// The end of loading.

static const Tunable *find_at(lua_State *L, const Name *name, Place place) {
    Error error;
    const Tunable *tunable = tunables_find(&script_of(L)->tunables, name->text, &error);
    if (!tunable)
        api_error_at(L, place, "%s", error.text);
    return tunable;
}

static void check_settings(lua_State *L, const Settings *settings, Place place) {
    for (size_t i = 0; i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        parse_at(L, find_at(L, &setting->name, place), setting->value.text, place);
    }
}

static void check_names(lua_State *L) {
    const Tunables *tunables = &script_of(L)->tunables;
    const Declared *declared = declared_by(L);
    const ScriptOrder *order = core_of(L)->order;
    Error error;
    for (size_t i = 0; i < declared->overrides.count; i++)
        find_at(L, &declared->overrides.items[i].name, declared->overrides.items[i].given_at);
    for (size_t i = 0; i < tunables->presets.count; i++)
        check_settings(L, &tunables->presets.items[i].settings,
                       tunables->presets.items[i].declared_at);
    for (size_t i = 0; i < order->settings->count && !order->before_edit; i++)
        if (!tunables_find(tunables, order->settings->items[i].name.text, &error))
            errors_abandon(L, &error);
}

static void open_tunables(lua_State *L) {
    declared_by(L)->group_file = NOT_FOUND;
}

static const luaL_Reg FUNCTIONS[] = {
    {"tunable", l_tunable}, {"group", l_group}, {"preset", l_preset}, {NULL, NULL}};

const ApiModule api_tunable = {.functions = FUNCTIONS,
                               .state_size = sizeof(Declared),
                               .open = open_tunables,
                               .finish = check_names};
