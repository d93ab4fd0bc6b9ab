// readout and plot. Their functions run only while somebody is looking, so they cost play nothing.
#include "script/readouts.h"
#include "script/vm/core.h"

#include "base/maths.h"

#include <math.h>

enum { MAX_READOUTS = 256, MAX_PLOTS = 32, MOST_DECIMALS = 9 };

typedef struct {
    Name name;
    const char *unit, *help;
    double decimals; // NAN leaves it to the size of the value
} Readout;

typedef struct {
    Name name;
    const char *group, *x_label;
    double from, to;
} PlotStyle;

typedef struct {
    ARRAY(Readout) readouts;
    ARRAY(PlotStyle) plots;
} Declared;

// Tables, by name, of what gives each read-out, each plot and each plot's mark.
static const char SOURCES, CURVES, MARKS;

static const Field READOUT_OPTIONS[] = {FIELD(Readout, decimals, .max = MOST_DECIMALS)};
static const Field PLOT_OPTIONS[] = {FIELD(PlotStyle, from, .type = FIELD_NUMBER),
                                     FIELD(PlotStyle, to, .type = FIELD_NUMBER)};
static const FieldTable READOUT_FIELDS = FIELD_TABLE("a read-out", READOUT_OPTIONS);
static const FieldTable PLOT_FIELDS = FIELD_TABLE("a plot", PLOT_OPTIONS);

static Declared *declared_by(lua_State *L) {
    return api_state(script_of(L), readout);
}

// Declaring.

static void keep(lua_State *L, const char *table, const Name *name, int value) {
    value = lua_absindex(L, value);
    api_push_table(L, table);
    lua_pushvalue(L, value);
    lua_setfield(L, -2, name->text);
}

static bool is_removal(lua_State *L) {
    return lua_isboolean(L, 2) && !lua_toboolean(L, 2);
}

static int l_readout(lua_State *L) {
    api_at_most(L, 3);
    api_declaring(L, "readout");
    Declared *declared = declared_by(L);
    Readout readout = {api_name(L, 1, "the read-out's name"), .decimals = NAN};
    lua_settop(L, 3);
    if (!lua_isfunction(L, 2) && !lua_isstring(L, 2) && !is_removal(L))
        api_wrong_type(L, 2, "a read-out", "a function, a number or a string");
    api_read_fields(L, 3, &READOUT_FIELDS, &readout, (const char *[]){"unit", "help", NULL});
    readout.unit = api_text_option(L, 3, "unit");
    readout.help = api_text_option(L, 3, "help");
    size_t index = FIND_NAMED(&declared->readouts, readout.name.text);
    if (index == NOT_FOUND && declared->readouts.count == MAX_READOUTS)
        api_error(L, "a game can declare %d read-outs", MAX_READOUTS);
    *(index == NOT_FOUND ? API_PUSH(L, &declared->readouts) : &declared->readouts.items[index]) =
        readout;
    keep(L, &SOURCES, &readout.name, 2);
    return 0;
}

static int l_plot(lua_State *L) {
    api_at_most(L, 3);
    api_declaring(L, "plot");
    Declared *declared = declared_by(L);
    PlotStyle plot = {api_name(L, 1, "the plot's name"), .from = 0, .to = 1};
    lua_settop(L, 3);
    if (!is_removal(L))
        api_check_type(L, 2, LUA_TFUNCTION, "a plot");
    api_read_fields(L, 3, &PLOT_FIELDS, &plot, (const char *[]){"x", "mark", "group", NULL});
    if (plot.from >= plot.to)
        api_error(L, "a plot's `to` must be above its `from`");
    plot.x_label = api_text_option(L, 3, "x");
    plot.group = api_text_option(L, 3, "group");
    size_t index = FIND_NAMED(&declared->plots, plot.name.text);
    if (index == NOT_FOUND && declared->plots.count == MAX_PLOTS)
        api_error(L, "a game can declare %d plots", MAX_PLOTS);
    *(index == NOT_FOUND ? API_PUSH(L, &declared->plots) : &declared->plots.items[index]) = plot;
    keep(L, &CURVES, &plot.name, 2);
    if (!api_push_option(L, 3, "mark"))
        lua_pushboolean(L, false);
    if (lua_toboolean(L, -1) && lua_type(L, -1) != LUA_TNUMBER && !lua_isfunction(L, -1) &&
        !script_of(L)->host->tolerant)
        api_wrong_type(L, -1, "mark", "a number or a function");
    keep(L, &MARKS, &plot.name, -1);
    return 0;
}

bool script_offers_readout(const Script *script, Suggestion *suggestion) {
    const Declared *declared = api_state(script, readout);
    for (size_t i = 0; i < declared->readouts.count; i++)
        suggest_offer(suggestion, declared->readouts.items[i].name.text);
    return FIND_NAMED(&declared->readouts, suggestion->wanted) != NOT_FOUND;
}

// Taking.

// False if it has been removed.
static bool push_kept(lua_State *L, const char *table, const Name *name) {
    api_push_table(L, table);
    lua_getfield(L, -1, name->text);
    return lua_toboolean(L, -1);
}

static void evaluate(lua_State *L) {
    if (lua_isfunction(L, -1))
        api_call(L, 0, 1);
}

static double number_on_top(lua_State *L) {
    return lua_type(L, -1) == LUA_TNUMBER && isfinite(lua_tonumber(L, -1)) ? lua_tonumber(L, -1)
                                                                           : NAN;
}

static Name text_on_top(lua_State *L, double decimals) {
    double value = number_on_top(L);
    if (lua_type(L, -1) == LUA_TSTRING)
        return name_of(lua_tostring(L, -1));
    if (lua_isboolean(L, -1))
        return name_of(lua_toboolean(L, -1) ? "yes" : "no");
    if (isnan(decimals))
        decimals = lua_isinteger(L, -1) || fabs(value) >= 100 ? 0 : fabs(value) >= 10 ? 1 : 2;
    Name text = {"–"};
    if (!isnan(value))
        string_format(text.text, sizeof text.text, fabs(value) < 1e9 ? "%.*f" : "%.*e",
                      (int)decimals, value + 0.0);
    return text;
}

void script_take_readings(Script *script, Readings *readings) {
    lua_State *L = script->L;
    const Declared *declared = declared_by(L);
    int top = lua_gettop(L);
    for (size_t i = 0; i < declared->readouts.count; i++, lua_settop(L, top)) {
        const Readout *readout = &declared->readouts.items[i];
        if (!push_kept(L, &SOURCES, &readout->name))
            continue;
        evaluate(L);
        Reading reading = {readout->name, name_of(readout->unit), .value = number_on_top(L),
                           .text = text_on_top(L, readout->decimals)};
        string_format(reading.help, sizeof reading.help, "%s", readout->help);
        *ARRAY_PUSH(readings) = reading;
    }
}

static double x_at(const Curve *curve, size_t point) {
    return lerp(curve->from, curve->to, (double)point / (CURVE_POINTS - 1));
}

static void add_point(Curve *curve, const char *name, size_t point, double y) {
    size_t index =
        name_find(curve->lines, curve->line_count, sizeof(CurveLine), name_of(name).text);
    if (isnan(y) || (index == NOT_FOUND && curve->line_count == CURVE_LINES))
        return;
    if (index == NOT_FOUND) {
        index = curve->line_count++;
        curve->lines[index].name = name_of(name);
        for (size_t i = 0; i < CURVE_POINTS; i++)
            curve->lines[index].points[i] = (Vector){x_at(curve, i), NAN};
    }
    curve->lines[index].points[point].y = y;
}

// The value on top is a number, or a table of them by name.
static void add_points(lua_State *L, Curve *curve, size_t point) {
    int table = lua_gettop(L);
    add_point(curve, "", point, number_on_top(L));
    if (!lua_istable(L, table))
        return;
    for (lua_pushnil(L); api_next(L, table); lua_settop(L, table + 1)) {
        lua_pushvalue(L, -2); // lua_tostring would change a key that is a number
        lua_insert(L, -2);
        if (lua_isstring(L, -2))
            add_point(curve, lua_tostring(L, -2), point, number_on_top(L));
    }
}

static void sample(lua_State *L, Curve *curve) {
    int function = lua_gettop(L);
    for (size_t i = 0; i < CURVE_POINTS; i++, lua_settop(L, function)) {
        lua_pushvalue(L, function);
        api_push_whole(L, x_at(curve, i));
        api_call(L, 1, 1);
        add_points(L, curve, i);
    }
    push_kept(L, &MARKS, &curve->name);
    evaluate(L);
    curve->mark = number_on_top(L);
}

void script_take_curves(Script *script, Curves *curves) {
    lua_State *L = script->L;
    const Declared *declared = declared_by(L);
    int top = lua_gettop(L);
    for (size_t i = 0; i < declared->plots.count; i++, lua_settop(L, top)) {
        const PlotStyle *plot = &declared->plots.items[i];
        if (!push_kept(L, &CURVES, &plot->name))
            continue;
        Curve curve = {plot->name, name_of(plot->group), name_of(plot->x_label), .from = plot->from,
                       .to = plot->to};
        sample(L, &curve);
        *ARRAY_PUSH(curves) = curve;
    }
}

static const luaL_Reg FUNCTIONS[] = {{"readout", l_readout}, {"plot", l_plot}, {NULL, NULL}};

const ApiModule api_readout = {.functions = FUNCTIONS, .state_size = sizeof(Declared)};
