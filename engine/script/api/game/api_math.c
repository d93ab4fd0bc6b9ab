// random, clamp and lerp, and the parts of Lua's math that would differ between runs or machines.
#include "script/vm/stack.h"

#include "base/maths.h"

#include <math.h>

static lua_Integer check_bound(lua_State *L, int index) {
    int is_whole = 0;
    lua_Integer bound = lua_tointegerx(L, index, &is_whole);
    if (!is_whole)
        api_error(L,
                  "random takes whole numbers, not %g; for any number between two, write "
                  "lerp(low, high, random())",
                  api_number(L, index, "a limit of random"));
    return bound;
}

static int l_random(lua_State *L) {
    api_at_most(L, 2);
    Random *random = script_of(L)->random;
    int count = lua_gettop(L);
    if (count == 0) {
        lua_pushnumber(L, random_unit(random));
        return 1;
    }
    lua_Integer low = count > 1 ? check_bound(L, 1) : 1, high = check_bound(L, count > 1 ? 2 : 1);
    if (low > high)
        api_error(L, "random has no whole number from %lld to %lld", (long long)low,
                  (long long)high);
    uint64_t choices = (uint64_t)high - (uint64_t)low + 1;
    uint64_t offset = choices ? random_below(random, choices) : random_bits(random);
    lua_pushinteger(L, luaL_intop(+, low, offset));
    return 1;
}

// With no argument Lua would take the time. Here the game keeps the seed that it has.
static int l_randomseed(lua_State *L) {
    Script *script = script_of(L);
    if (lua_isnoneornil(L, 1))
        return 0;
    uint64_t seed = lua_isinteger(L, 1) ? (uint64_t)lua_tointeger(L, 1)
                                        : (uint64_t)(int64_t)api_number(L, 1, "the seed");
    if (script->loading) {
        script->rules.has_seed = true;
        script->rules.seed = seed;
        script->load_random = (Random){seed};
    } else {
        world_seed(script->world, seed);
    }
    return 0;
}

typedef struct {
    double first, second, third;
} Three;

COLD static Three convert_three(lua_State *L) {
    api_at_most(L, 3);
    Three three = {.first = luaL_checknumber(L, 1)};
    three.second = luaL_checknumber(L, 2);
    three.third = luaL_checknumber(L, 3);
    return three;
}

STACK_INLINE Three check_three(lua_State *L) {
    if (lua_gettop(L) != 3 || !ttisnumber(value_at(L, 1)) || !ttisnumber(value_at(L, 2)) ||
        !ttisnumber(value_at(L, 3)))
        return convert_three(L);
    return (Three){nvalue(value_at(L, 1)), nvalue(value_at(L, 2)), nvalue(value_at(L, 3))};
}

// Gives back one of its arguments, so that a whole number stays whole.
static int l_clamp(lua_State *L) {
    Three given = check_three(L);
    double value = given.first, low = given.second, high = given.third;
    lua_pushvalue(L, greater(value, low) > high ? 3 : value < low ? 2 : 1);
    return 1;
}

static int push_number(lua_State *L, double number) {
    lua_pushnumber(L, number);
    return 1;
}

static int l_lerp(lua_State *L) {
    Three given = check_three(L);
    return push_number(L, lerp(given.first, given.second, given.third));
}

static int l_sin(lua_State *L) {
    return push_number(L, portable_sin(luaL_checknumber(L, 1)));
}

static int l_cos(lua_State *L) {
    return push_number(L, portable_cos(luaL_checknumber(L, 1)));
}

static int l_tan(lua_State *L) {
    double angle = luaL_checknumber(L, 1);
    return push_number(L, portable_sin(angle) / portable_cos(angle));
}

static int l_asin(lua_State *L) {
    double sine = luaL_checknumber(L, 1);
    return push_number(L, portable_atan2(sine, sqrt((1 - sine) * (1 + sine))));
}

static int l_acos(lua_State *L) {
    double cosine = luaL_checknumber(L, 1);
    return push_number(L, portable_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine));
}

static int l_atan(lua_State *L) {
    return push_number(L, portable_atan2(luaL_checknumber(L, 1), luaL_optnumber(L, 2, 1)));
}

static int l_exp(lua_State *L) {
    return push_number(L, portable_exp(luaL_checknumber(L, 1)));
}

// An exact power of the base gives a whole number, as scripts that count digits expect.
static int l_log(lua_State *L) {
    double power = portable_log(luaL_checknumber(L, 1));
    if (lua_isnoneornil(L, 2))
        return push_number(L, power);
    power /= portable_log(luaL_checknumber(L, 2));
    return push_number(L, fabs(power - round(power)) < 1e-13 ? round(power) : power);
}

static int l_log10(lua_State *L) {
    lua_settop(L, 1);
    lua_pushinteger(L, 10);
    return l_log(L);
}

static int l_pow(lua_State *L) {
    return push_number(L, portable_pow(luaL_checknumber(L, 1), luaL_checknumber(L, 2)));
}

// The series keeps the digits that the difference of two exponentials would lose.
static double hyperbolic_sine(double x) {
    if (fabs(x) >= 1)
        return (portable_exp(x) - portable_exp(-x)) / 2;
    double sum = 1;
    for (int n = 18; n >= 2; n -= 2)
        sum = 1 + sum * x * x / (n * (n + 1));
    return x * sum;
}

static int l_sinh(lua_State *L) {
    return push_number(L, hyperbolic_sine(luaL_checknumber(L, 1)));
}

static int l_cosh(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    return push_number(L, (portable_exp(x) + portable_exp(-x)) / 2);
}

static int l_tanh(lua_State *L) {
    double x = luaL_checknumber(L, 1), sine = hyperbolic_sine(x);
    return push_number(L, fabs(x) > 20 ? copysign(1, x) : sine / sqrt(1 + sine * sine));
}

static void replace_math(lua_State *L) {
    static const luaL_Reg MATH[] = {
        {"random", l_random}, {"randomseed", l_randomseed},
        {"sin", l_sin},       {"cos", l_cos},
        {"tan", l_tan},       {"asin", l_asin},
        {"acos", l_acos},     {"atan", l_atan},
        {"exp", l_exp},       {"log", l_log},
        {"log10", l_log10},   {"pow", l_pow},
        {"atan2", l_atan},    {"sinh", l_sinh},
        {"cosh", l_cosh},     {"tanh", l_tanh},
        {NULL, NULL},
    };
    lua_getglobal(L, "math");
    luaL_setfuncs(L, MATH, 0);
}

static const luaL_Reg FUNCTIONS[] = {
    {"random", l_random}, {"clamp", l_clamp}, {"lerp", l_lerp}, {NULL, NULL}};

const ApiModule api_math = {.functions = FUNCTIONS, .open = replace_math};
