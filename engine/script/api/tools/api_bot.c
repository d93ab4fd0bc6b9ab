// bot: the policy of a game that the built-in bots cannot work out for themselves.
#include "script/bind/api.h"
#include "script/policy.h"

typedef struct {
    bool declared;
} Policy;

static int declare_bot(lua_State *L) {
    api_at_most(L, 1);
    Policy *policy = api_state(api_declaring(L, "bot"), bot);
    policy->declared = !lua_isnil(L, 1);
    if (policy->declared)
        api_check_type(L, 1, LUA_TFUNCTION, "the bot's policy");
    lua_settop(L, 1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &api_bot);
    return 0;
}

bool script_has_policy(const Script *script) {
    const Policy *policy = api_state(script, bot);
    return policy->declared;
}

static void push_asker(lua_State *L, const PolicyAsker *asker) {
    lua_createtable(L, 0, 4);
    lua_pushstring(L, asker->name);
    lua_setfield(L, -2, "name");
    api_set_whole(L, "error_ms", asker->error_ms);
    api_set_whole(L, "reaction_ms", asker->reaction_ms);
    api_set_whole(L, "recovery_ms", asker->recovery_ms);
}

static uint64_t action_bit(lua_State *L, int index, int policy) {
    const Rules *rules = &script_of(L)->rules;
    if (lua_type(L, index) != LUA_TSTRING)
        api_error_at(L, api_place_of(L, policy),
                     "a bot returns names of actions, or a table such as { left = true }, not a %s",
                     luaL_typename(L, index));
    const char *name = lua_tostring(L, index);
    size_t action = FIND_NAMED(&rules->actions, name);
    if (action == NOT_FOUND) {
        Suggestion suggestion = SUGGEST_NAMED(&rules->actions, name);
        api_error_at(L, api_place_of(L, policy), "bot: no action is named '%s'%s", name,
                     suggest_hint(&suggestion));
    }
    if (action >= MAX_POLICY_ACTIONS)
        api_error_at(L, api_place_of(L, policy), "bot: '%s' is past the limit of %d actions", name,
                     MAX_POLICY_ACTIONS);
    return (uint64_t)1 << action;
}

static uint64_t held_bits(lua_State *L, int table, int policy) {
    uint64_t bits = 0;
    for (lua_pushnil(L); api_next(L, table); lua_pop(L, 1)) {
        uint64_t bit = action_bit(L, -2, policy);
        bits |= lua_toboolean(L, -1) ? bit : 0;
    }
    return bits;
}

Wish script_policy(Script *script, const PolicyAsker *asker) {
    enum { MOST_RESULTS = 8 };
    lua_State *L = script->L;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &api_bot);
    int policy = lua_gettop(L);
    lua_pushvalue(L, policy);
    push_asker(L, asker);
    api_call(L, 1, MOST_RESULTS);
    Wish wish = {0};
    for (int result = policy + 1; result <= policy + MOST_RESULTS; result++) {
        if (lua_istable(L, result))
            wish.held |= held_bits(L, result, policy);
        else if (lua_toboolean(L, result))
            wish.tapped |= action_bit(L, result, policy);
    }
    lua_settop(L, policy - 1);
    return wish;
}

static const luaL_Reg FUNCTIONS[] = {{"bot", declare_bot}, {NULL, NULL}};

const ApiModule api_bot = {.functions = FUNCTIONS, .state_size = sizeof(Policy)};
