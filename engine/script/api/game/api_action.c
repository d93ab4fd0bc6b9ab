// action and held: what a player can do, and on which buttons.
#include "script/vm/core.h"

enum { MAX_ACTIONS = 256 };

static const Field FIELDS[] = {
    FIELD(Action, cooldown_ms, .max = WORLD_LIMIT),
    FIELD(Action, repeats, .type = FIELD_FLAG),
};

static const FieldTable ACTION_FIELDS = FIELD_TABLE("an action", FIELDS);

static Action *find_or_add(lua_State *L, Rules *rules) {
    Name name = api_name(L, 1, "the action's name");
    size_t index = FIND_NAMED(&rules->actions, name.text);
    if (index != NOT_FOUND)
        return &rules->actions.items[index];
    if (rules->actions.count == MAX_ACTIONS)
        api_error(L, "a game can declare %d actions", MAX_ACTIONS);
    EventId event = api_own_event(L, name.text);
    if (event < ENGINE_EVENT_COUNT)
        api_error(L, "'%s' is one of Pipit's own events; give the action another name", name.text);
    Action *action = API_PUSH(L, &rules->actions);
    *action = (Action){.name = name, .event = event};
    return action;
}

static Button check_button(lua_State *L, int index) {
    const char *name = api_string(L, index, "a button");
    Button button = button_named(name);
    if (button != BUTTON_NONE)
        return button;
    Suggestion suggestion = suggest_for(name);
    button_suggest(&suggestion);
    api_unknown(L, "key or button", suggestion);
}

static void read_buttons(lua_State *L, Action *action, size_t count) {
    if (count > MAX_BINDINGS)
        api_error(L, "an action can have %d buttons", MAX_BINDINGS);
    action->button_count = count;
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 2, (lua_Integer)i + 1);
        action->buttons[i] = check_button(L, -1);
        lua_pop(L, 1);
    }
}

// Declaring an action again changes only what is given.
static int l_action(lua_State *L) {
    api_at_most(L, 2);
    Action *action = find_or_add(L, &api_declaring(L, "action")->rules);
    if (lua_isnoneornil(L, 2))
        return 0;
    api_check_type(L, 2, LUA_TTABLE, "an action's buttons");
    if (lua_rawlen(L, 2) > 0)
        read_buttons(L, action, lua_rawlen(L, 2));
    lua_settop(L, 2);
    for (lua_pushnil(L); api_next(L, 2); lua_pop(L, 1)) {
        const Field *field = api_find_field(L, &ACTION_FIELDS, 3);
        if (field)
            api_set_field(L, field, action, 4);
        else if (!lua_isinteger(L, 3))
            api_unknown_field(L, &ACTION_FIELDS, 3, NULL);
    }
    return 0;
}

static int l_held(lua_State *L) {
    api_at_most(L, 1);
    const World *world = api_playing(L, "held");
    size_t index = API_FIND(L, &world->rules->actions, api_string(L, 1, "the action"), "action");
    const ActionState *state = &world->actions.items[index];
    lua_pushboolean(L, state->held || state->pressed == world->now);
    return 1;
}

static const luaL_Reg FUNCTIONS[] = {{"action", l_action}, {"held", l_held}, {NULL, NULL}};

const ApiModule api_action = {.functions = FUNCTIONS};
