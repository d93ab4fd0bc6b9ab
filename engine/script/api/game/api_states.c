// state, go and reset: the state machine, and the rounds that it is played in.
#include "script/vm/core.h"

enum { MAX_STATES = 1000 };

// A state that was named as a handler, perhaps before it was declared.
typedef struct {
    Name name;
    Place named_at;
} Destination;

typedef struct {
    ARRAY(Destination) destinations;
} Declared;

static const HandleType STATE;

static Declared *declared_by(lua_State *L) {
    return api_state(script_of(L), states);
}

static size_t check_state(lua_State *L, int index) {
    const Rules *rules = &script_of(L)->rules;
    const char *name = api_string(L, index, "the state");
    size_t state = FIND_INDEXED(&rules->states, name);
    if (state == NOT_FOUND)
        api_unknown(L, "state", SUGGEST_NAMED(&rules->states, name));
    return state;
}

// Playing.

static void end_round(lua_State *L) {
    World *world = script_of(L)->world;
    const Core *core = core_of(L);
    if (!world->in_round)
        return;
    world->in_round = false;
    api_effect(L, (Effect){.kind = EFFECT_ROUND_END,
                           .name = core->last_hit_at == world->now ? core->last_hit : ""});
}

static void dispatch_with_state(lua_State *L, EventId event, const State *other) {
    if (!world_handles(script_of(L)->world, event))
        return;
    lua_pushstring(L, other ? other->name.text : NULL);
    api_dispatch(L, event, 1);
}

void states_go(lua_State *L, size_t state) {
    World *world = script_of(L)->world;
    const State *previous = world_state(world), *next = &world->rules->states.items[state];
    if (!next->round)
        end_round(L);
    dispatch_with_state(L, EVENT_EXIT, next);
    world->state = state;
    world->state_since = world->now;
    dispatch_with_state(L, EVENT_ENTER, previous);
}

static int l_go(lua_State *L) {
    api_at_most(L, 1);
    api_playing(L, "go");
    states_go(L, check_state(L, 1));
    return 0;
}

static void begin_round(lua_State *L) {
    API_EACH(L, reset);
    pipes_fill(L);
}

// As a handler, in `enter = reset`, it is given the event's arguments.
static bool is_called_by_script(lua_State *L) {
    lua_Debug call;
    return lua_getstack(L, 0, &call) && lua_getinfo(L, "n", &call) && call.name;
}

static int l_reset(lua_State *L) {
    if (lua_gettop(L) > 0 && is_called_by_script(L))
        api_at_most(L, 0);
    World *world = api_playing(L, "reset");
    end_round(L);
    world_reset(world);
    begin_round(L);
    return 0;
}

void script_start(Script *script) {
    lua_State *L = script->L;
    begin_round(L);
    script_enter(script);
}

void script_enter(Script *script) {
    dispatch_with_state(script->L, EVENT_ENTER, NULL);
}

// A state's name as a handler.

static int go_to_upvalue(lua_State *L) {
    api_playing(L, "go");
    states_go(L, check_state(L, lua_upvalueindex(1)));
    return 0;
}

void states_make_going(lua_State *L) {
    if (lua_type(L, -1) != LUA_TSTRING)
        return;
    Destination destination = {api_name(L, -1, "the state"), api_place(L)};
    *API_PUSH(L, &declared_by(L)->destinations) = destination;
    lua_pushcclosure(L, go_to_upvalue, 1);
}

// Handles, through which a variant reaches a state's handlers.

static size_t state_held(lua_State *L) {
    const Rules *rules = &script_of(L)->rules;
    size_t state = hash_index_find(&rules->states.index, handle_key(handle_check(L, 1, &STATE)));
    return state == NOT_FOUND ? EVERY_STATE : state;
}

static bool is_round_key(lua_State *L, size_t state, int key) {
    return state != EVERY_STATE && string_equal(api_string(L, key, "the event"), "round");
}

// Pops the value.
static void set_entry(lua_State *L, size_t state, int key) {
    if (!is_round_key(L, state, key)) {
        states_make_going(L);
        event_set_handler(L, state, event_named(L, key));
        return;
    }
    api_check_type(L, -1, LUA_TBOOLEAN, "round");
    script_of(L)->rules.states.items[state].round = lua_toboolean(L, -1);
    lua_pop(L, 1);
}

static int state_index(lua_State *L) {
    const Rules *rules = &script_of(L)->rules;
    size_t state = state_held(L);
    EventId event = event_find(L, 2);
    if (is_round_key(L, state, 2))
        lua_pushboolean(L, rules->states.items[state].round);
    else if (event != NOT_FOUND)
        event_push_handler(L, state, event);
    else
        api_unknown(L, "event", SUGGEST_NAMED(&rules->events, api_string(L, 2, "the event")));
    return 1;
}

static int state_newindex(lua_State *L) {
    const Rules *rules = &api_declaring(L, "setting a handler")->rules;
    size_t state = state_held(L);
    if (lua_isnil(L, 3) && event_find(L, 2) == NOT_FOUND)
        api_unknown(L, "event", SUGGEST_NAMED(&rules->events, api_string(L, 2, "the event")));
    set_entry(L, state, 2);
    return 0;
}

static const luaL_Reg METAMETHODS[] = {
    {"__index", state_index}, {"__newindex", state_newindex}, {NULL, NULL}};

static const HandleType STATE = {.name = "state", .metamethods = METAMETHODS};

// Declaring.

static size_t find_or_add(lua_State *L, const Name *name) {
    Rules *rules = &script_of(L)->rules;
    size_t state = FIND_INDEXED(&rules->states, name->text);
    if (state != NOT_FOUND)
        return state;
    if (rules->states.count == MAX_STATES)
        api_error(L, "a game can declare %d states", MAX_STATES);
    *API_PUSH_INDEXED(L, &rules->states, name_key(name->text)) = (State){.name = *name};
    return rules->states.count - 1;
}

static void declare(lua_State *L, size_t state) {
    api_check_type(L, 2, LUA_TTABLE, "a state's handlers");
    lua_settop(L, 2);
    // In order, so that events are numbered alike in every run.
    for (lua_pushnil(L); api_next(L, 2); lua_settop(L, 3)) {
        errors_check_named(L, 3, "a state");
        set_entry(L, state, 3);
    }
}

static int l_state(lua_State *L) {
    api_at_most(L, 2);
    Name name = api_name(L, 1, "the state");
    bool every = string_equal(name.text, "*");
    if (!lua_isnoneornil(L, 2)) {
        api_declaring(L, "state");
        declare(L, every ? EVERY_STATE : find_or_add(L, &name));
    } else if (!every) {
        check_state(L, 1);
    }
    handle_push(L, &STATE, handle_id_for(name.text));
    return 1;
}

void states_settle(lua_State *L) {
    Rules *rules = &script_of(L)->rules;
    const Declared *declared = declared_by(L);
    core_of(L)->declares_states = rules->states.count > 0;
    if (rules->states.count == 0)
        find_or_add(L, &(Name){"main"});
    for (size_t i = 0; i < declared->destinations.count; i++) {
        const Destination *destination = &declared->destinations.items[i];
        if (FIND_INDEXED(&rules->states, destination->name.text) != NOT_FOUND)
            continue;
        Suggestion suggestion = SUGGEST_NAMED(&rules->states, destination->name.text);
        api_error_at(L, destination->named_at, "no state is named '%s'%s", suggestion.wanted,
                     suggest_hint(&suggestion));
    }
}

bool states_have_play(const Script *script) {
    for (size_t i = 0; i < script->core->events.count; i++)
        if (script->core->events.items[i].handlers.count > 0)
            return true;
    return script->rules.kinds.count > 0 || script->rules.layout.maps.count > 0;
}

// A state with a new name in the same place is taken to have been renamed.
size_t script_find_state(const Script *script, const Script *last) {
    size_t present = last->world->state;
    size_t found = FIND_INDEXED(&script->rules.states, last->rules.states.items[present].name.text);
    if (found != NOT_FOUND || script->rules.states.count != last->rules.states.count)
        return found;
    const char *name = script->rules.states.items[present].name.text;
    return FIND_INDEXED(&last->rules.states, name) == NOT_FOUND ? present : NOT_FOUND;
}

bool script_is_cut_short(const Script *script, const Script *old) {
    if (!states_have_play(script))
        return states_have_play(old);
    if (FIND_INDEXED(&script->rules.states, world_state(old->world)->name.text) != NOT_FOUND)
        return false;
    for (size_t i = 0; i < script->rules.states.count && script->core->declares_states; i++)
        if (FIND_INDEXED(&old->rules.states, script->rules.states.items[i].name.text) == NOT_FOUND)
            return false;
    return true;
}

static const luaL_Reg FUNCTIONS[] = {
    {"state", l_state}, {"go", l_go}, {"reset", l_reset}, {NULL, NULL}};

const ApiModule api_states = {.functions = FUNCTIONS, .state_size = sizeof(Declared)};
