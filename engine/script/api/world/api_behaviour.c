// behaviour: a state machine for each body of a kind. All that a machine remembers is plain data in
// the body's own fields, so it is hashed, and goes on through a reload with the new handlers.
#include "script/api/world/bodies.h"

// A kind's index, from 1, to its states.
static const char STATES;
// Kept beside the body's fields, where a script cannot name them.
#define ENTERED "(entered)"
#define TICKS "(ticks)"

enum { MAX_CHANGES_IN_A_TICK = 100 };

// Where the things that running one machine needs are on the stack.
typedef struct {
    lua_State *L;
    int states, body, data;
} Machine;

static _Noreturn void unknown_state(lua_State *L, int states, const char *name) {
    Suggestion suggestion = suggest_for(name);
    for (lua_pushnil(L); api_next(L, states); lua_pop(L, 1))
        suggest_offer(&suggestion, lua_tostring(L, -2));
    api_unknown(L, "state of this behaviour", suggestion);
}

// Running.

// Calls a handler of the state that was entered, if it has one, with the body and two of its
// fields.
static void call_handler(const Machine *machine, const char *handler, const char *first,
                         const char *second) {
    lua_State *L = machine->L;
    int top = lua_gettop(L);
    lua_getfield(L, machine->data, ENTERED);
    if (lua_rawget(L, machine->states) == LUA_TTABLE && lua_getfield(L, -1, handler) != LUA_TNIL) {
        lua_pushvalue(L, machine->body);
        lua_getfield(L, machine->data, first);
        lua_getfield(L, machine->data, second);
        api_call(L, 3, 0);
    }
    lua_settop(L, top);
}

static void note_time(const Machine *machine) {
    lua_State *L = machine->L;
    const World *world = script_of(L)->world;
    lua_getfield(L, machine->data, TICKS);
    lua_Integer ticks = lua_tointeger(L, -1);
    lua_pushnumber(L, (double)ticks * 1000 / world->rules->tick_rate);
    lua_setfield(L, machine->data, "state_ms");
    lua_pushinteger(L, ticks + 1);
    lua_setfield(L, machine->data, TICKS);
    lua_pop(L, 1);
}

// Enters the state that the body's `state` names, unless it is there already.
static bool change_state(const Machine *machine) {
    lua_State *L = machine->L;
    lua_getfield(L, machine->body, "state");
    const char *name = api_string(L, -1, "a body's state");
    if (lua_getfield(L, machine->states, name) == LUA_TNIL)
        unknown_state(L, machine->states, name);
    lua_getfield(L, machine->data, ENTERED);
    if (lua_rawequal(L, -1, -3)) {
        lua_pop(L, 3);
        return false;
    }
    lua_setfield(L, machine->data, "previous_state");
    lua_pop(L, 1);
    lua_setfield(L, machine->data, ENTERED);
    lua_pushinteger(L, 0);
    lua_setfield(L, machine->data, TICKS);
    note_time(machine);
    return true;
}

// False if a handler removed the body.
static bool settle(const Machine *machine, BodyId id) {
    for (int changes = 0; bodies_find(script_of(machine->L)->world, id); changes++) {
        if (!change_state(machine))
            return true;
        if (changes == MAX_CHANGES_IN_A_TICK)
            api_error(machine->L,
                      "the enter handlers of a behaviour send each other round for ever");
        call_handler(machine, "enter", "previous_state", "state_ms");
    }
    return false;
}

// The states are on top of the stack.
static void run_machine(lua_State *L, const Body *body) {
    BodyId id = body->id;
    int states = lua_gettop(L);
    api_push_body(L, body);
    handle_push_data(L, states + 1);
    Machine machine = {L, states, states + 1, states + 2};
    note_time(&machine);
    if (settle(&machine, id)) {
        call_handler(&machine, "update", "state_ms", "previous_state");
        settle(&machine, id);
    }
}

// A handler may add bodies, which wait for the next tick, or reset the round, which ends this one.
static int run_machines(lua_State *L) {
    const World *world = script_of(L)->world;
    int64_t round = world->round;
    lua_settop(L, 0);
    api_push_table(L, &STATES);
    for (size_t i = 0, count = world->bodies.all.count; i < count && world->round == round; i++) {
        const Body *body = &world->bodies.all.items[i];
        if (lua_rawgeti(L, 1, (lua_Integer)body->kind + 1) != LUA_TNIL && !body->removed &&
            !body->frozen)
            run_machine(L, body);
        lua_settop(L, 1);
    }
    return 0;
}

// Declaring.

static void check_state(lua_State *L, int state) {
    api_check_type(L, state, LUA_TTABLE, "each state");
    for (lua_pushnil(L); api_next(L, state); lua_pop(L, 1)) {
        const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        if (!string_equal(name, "enter") && !string_equal(name, "update"))
            api_error(L, "a behaviour's state has the handlers enter and update, not '%s'", name);
        api_check_type(L, -1, LUA_TFUNCTION, name);
    }
}

static void declare_fields(lua_State *L, const Body *declared, const char *first_state) {
    lua_newtable(L);
    lua_pushstring(L, first_state);
    lua_setfield(L, -2, "state");
    lua_pushinteger(L, 0);
    lua_setfield(L, -2, "state_ms");
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "previous_state");
    api_declare_own_fields(L, declared, lua_gettop(L));
}

static void check_states(lua_State *L, int states, const char *first_state) {
    api_check_type(L, states, LUA_TTABLE, "the states");
    for (lua_pushnil(L); api_next(L, states); lua_pop(L, 1)) {
        api_check_type(L, -2, LUA_TSTRING, "the name of each state");
        check_state(L, lua_gettop(L));
    }
    if (lua_getfield(L, states, first_state) == LUA_TNIL)
        unknown_state(L, states, first_state);
}

static int l_behaviour(lua_State *L) {
    api_at_most(L, 3);
    Script *script = api_declaring(L, "behaviour");
    const Body *declared = &api_check_kind(L, 1, "kind")->declared;
    const char *first_state = api_string(L, 2, "the first state");
    check_states(L, 3, first_state);
    declare_fields(L, declared, first_state);
    api_push_table(L, &STATES);
    lua_pushvalue(L, 3);
    lua_rawseti(L, -2, (lua_Integer)declared->kind + 1);
    bool *running = api_state(script, behaviour);
    if (!*running) {
        lua_pushcfunction(L, run_machines);
        api_on(L, EVENT_TICK);
    }
    *running = true;
    return 0;
}

static const luaL_Reg FUNCTIONS[] = {{"behaviour", l_behaviour}, {NULL, NULL}};

const ApiModule api_behaviour = {.functions = FUNCTIONS, .state_size = sizeof(bool)};
