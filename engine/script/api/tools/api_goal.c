// The `goal` and `place` of `game { ... }`, which only the lab uses.
#include "script/goal.h"
#include "script/vm/core.h"

#include <math.h>

enum { MOST_PLACE_VALUES = 16, LARGEST_COUNT = 20 };

typedef struct {
    Goal goal;
    Name state;
    Place named_at;
} Declared;

// The registry holds the two functions under these addresses.
static const char TEST, PLACE;

static Declared *declared_by(lua_State *L) {
    return api_state(script_of(L), goal);
}

static void read_goal(lua_State *L, Declared *declared) {
    declared->goal.has_test = lua_isfunction(L, -1);
    declared->named_at = api_place(L);
    declared->state = (Name){""};
    if (lua_type(L, -1) == LUA_TSTRING)
        declared->state = api_name(L, -1, "goal");
    else if (!declared->goal.has_test && lua_toboolean(L, -1))
        api_wrong_type(L, -1, "goal", "the name of a state, or a function");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &TEST);
}

static void read_place(lua_State *L, Declared *declared) {
    declared->goal.has_place = lua_toboolean(L, -1);
    if (declared->goal.has_place)
        api_check_type(L, -1, LUA_TFUNCTION, "place");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &PLACE);
}

void goal_read_options(lua_State *L, int table) {
    if (api_push_option(L, table, "goal"))
        read_goal(L, declared_by(L));
    if (api_push_option(L, table, "place"))
        read_place(L, declared_by(L));
}

static void find_state(lua_State *L) {
    const Rules *rules = &script_of(L)->rules;
    Declared *declared = declared_by(L);
    declared->goal.state = FIND_INDEXED(&rules->states, declared->state.text);
    if (!*declared->state.text || declared->goal.state != NOT_FOUND)
        return;
    Suggestion suggestion = SUGGEST_NAMED(&rules->states, declared->state.text);
    api_error_at(L, declared->named_at, "goal: no state is named '%s'%s", declared->state.text,
                 suggest_hint(&suggestion));
}

Goal script_goal(const Script *script) {
    return ((const Declared *)api_state(script, goal))->goal;
}

bool script_goal_is_met(Script *script) {
    lua_State *L = script->L;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &TEST);
    api_call(L, 0, 1);
    bool met = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return met;
}

static bool is_plain(lua_State *L, int index) {
    return lua_isnil(L, index) || lua_isboolean(L, index) || lua_isstring(L, index);
}

static Hash hash_plain_value(lua_State *L, Hash hash, int index) {
    if (lua_type(L, index) == LUA_TSTRING)
        return hash_bytes(hash, lua_tostring(L, index), lua_rawlen(L, index));
    return hash_number(hash + (Hash)lua_toboolean(L, index), lua_tonumber(L, index));
}

Hash script_place(Script *script) {
    lua_State *L = script->L;
    luaL_checkstack(L, MOST_PLACE_VALUES + LUA_MINSTACK, NULL);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &PLACE);
    int function = lua_gettop(L);
    lua_pushvalue(L, function);
    api_call(L, 0, MOST_PLACE_VALUES);
    Hash hash = HASH_START;
    for (int result = function + 1; result <= function + MOST_PLACE_VALUES; result++) {
        if (!is_plain(L, result))
            api_error_at(L, api_place_of(L, function),
                         "place must return numbers, strings or booleans, not a %s",
                         luaL_typename(L, result));
        hash = hash_plain_value(L, hash, result);
    }
    lua_settop(L, function - 1);
    return hash;
}

// Any other number is likely to be a time or a position, and so is no progress.
static Hash hash_field_value(lua_State *L, int index) {
    double number = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : 0;
    bool counts = number == floor(number) && fabs(number) <= LARGEST_COUNT;
    return counts ? hash_plain_value(L, 0, index) : HASH_START;
}

size_t script_own_fields(Script *script, const Body *body, OwnField *fields, size_t most) {
    lua_State *L = script->L;
    int top = lua_gettop(L);
    size_t count = 0;
    api_push_body(L, body);
    handle_push_data(L, -1);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (!is_plain(L, -1))
            continue;
        if (count < most)
            fields[count] = (OwnField){hash_plain_value(L, 0, -2), hash_field_value(L, -1)};
        count++;
    }
    lua_settop(L, top);
    return count <= most ? count : 0; // which of them fit would differ from one process to the next
}

const ApiModule api_goal = {.state_size = sizeof(Declared), .finish = find_state};
