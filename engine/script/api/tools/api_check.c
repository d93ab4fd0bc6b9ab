// check: a test that a game carries with it. Only `pipit check` runs it, as a coroutine.
#include "script/bind/api.h"
#include "script/checks.h"

#include "base/os/system.h"

enum { MAX_CHECKS = 1000, MAX_STEPS = 100000, MAX_SECONDS = 10 };

typedef struct {
    ARRAY(Check) all;
    lua_State *thread;
    CheckStep step;
    CheckAnswer answer;
    int64_t steps;
    double deadline; // by system_thread_seconds
} Checks;

// The table of this address holds each check's function, and at 0 the thread.
static const char BODIES = 0;

static Checks *checks_of(const Script *script) {
    return api_state(script, check);
}

static int l_check(lua_State *L) {
    api_at_most(L, 2);
    Checks *checks = checks_of(api_declaring(L, "check"));
    api_string(L, 1, "the check's name");
    api_check_type(L, 2, LUA_TFUNCTION, "the check");
    if (checks->all.count == MAX_CHECKS)
        api_error(L, "more than the limit of %d checks", MAX_CHECKS);
    Check declared = {api_keep_string(L, 1), api_place(L)};
    *API_PUSH(L, &checks->all) = declared;
    api_push_table(L, &BODIES);
    lua_pushvalue(L, 2);
    lua_rawseti(L, -2, (lua_Integer)checks->all.count);
    return 0;
}

// What a check plays with.

static int ask(lua_State *L, CheckStep step, lua_KContext context, lua_KFunction then) {
    Checks *checks = checks_of(script_of(L));
    if (L != checks->thread || !lua_isyieldable(L))
        api_error(L, "only the check's own function can play, not a handler");
    if (++checks->steps > MAX_STEPS)
        api_error(L, "the check is past the limit of %d ticks and inputs", MAX_STEPS);
    checks->step = step;
    return lua_yieldk(L, 0, context, then);
}

static int ask_for_action(lua_State *L, CheckWish wish) {
    api_at_most(L, 1);
    const Rules *rules = &script_of(L)->rules;
    Name action = api_name(L, 1, "the action");
    API_FIND(L, &rules->actions, action.text, "action");
    return ask(L, (CheckStep){.wish = wish, .action = action}, 0, NULL);
}

static int press(lua_State *L) {
    return ask_for_action(L, CHECK_PRESS);
}

static int hold(lua_State *L) {
    return ask_for_action(L, CHECK_HOLD);
}

static int release(lua_State *L) {
    return ask_for_action(L, CHECK_RELEASE);
}

static int pointer(lua_State *L) {
    api_at_most(L, 2);
    return ask(L, (CheckStep){.wish = CHECK_POINTER, .pointer = api_point(L, 1)}, 0, NULL);
}

static bool goal_is_reached(lua_State *L) {
    if (lua_type(L, 2) == LUA_TSTRING)
        return string_equal(world_state(script_of(L)->world)->name.text, lua_tostring(L, 2));
    if (lua_isnil(L, 2))
        return false;
    lua_pushvalue(L, 2);
    lua_call(L, 0, 1);
    return lua_toboolean(L, -1);
}

static int keep_waiting(lua_State *L, int status, lua_KContext ticks_left) {
    (void)status;
    lua_settop(L, 2);
    bool reached = goal_is_reached(L);
    if (!reached && ticks_left > 0)
        return ask(L, (CheckStep){.wish = CHECK_TICK}, ticks_left - 1, keep_waiting);
    lua_pushboolean(L, reached);
    return 1;
}

static int wait(lua_State *L) {
    api_at_most(L, 2);
    const Rules *rules = &script_of(L)->rules;
    double ticks = api_number(L, 1, "the number of ticks");
    if (ticks < 0 || ticks > MAX_STEPS)
        api_error(L, "a check waits from 0 to %d ticks", MAX_STEPS);
    if (lua_type(L, 2) == LUA_TSTRING)
        API_FIND(L, &rules->states, lua_tostring(L, 2), "state");
    else if (!lua_isnoneornil(L, 2))
        api_check_type(L, 2, LUA_TFUNCTION, "what to wait for");
    return keep_waiting(L, LUA_OK, (lua_KContext)ticks);
}

static int give_answer(lua_State *L, int status, lua_KContext context) {
    (void)status, (void)context;
    CheckAnswer answer = checks_of(script_of(L))->answer;
    if (answer.refusal)
        api_error(L, "reach: %s", answer.refusal);
    lua_pushboolean(L, answer.reached);
    if (answer.reached)
        return 1;
    lua_pushfstring(L, "no way to %s was found",
                    lua_isstring(L, 1) ? lua_tostring(L, 1) : "the goal");
    return 2;
}

static int reach(lua_State *L) {
    api_at_most(L, 1);
    lua_settop(L, 1);
    Name goal = lua_isnil(L, 1) ? (Name){""} : api_name(L, 1, "the goal");
    return ask(L, (CheckStep){.wish = CHECK_REACH, .action = goal}, 0, give_answer);
}

static const luaL_Reg PLAY[] = {{"press", press},     {"hold", hold}, {"release", release},
                                {"pointer", pointer}, {"wait", wait}, {"reach", reach},
                                {NULL, NULL}};

// Running one.

const Check *script_check(const Script *script, size_t index) {
    const Checks *checks = checks_of(script);
    return index < checks->all.count ? &checks->all.items[index] : NULL;
}

static lua_State *start_thread(lua_State *L, size_t index) {
    api_push_table(L, &BODIES);
    lua_State *thread = lua_newthread(L);
    lua_rawseti(L, -2, 0);
    lua_rawgeti(L, -1, (lua_Integer)index + 1);
    luaL_newlib(L, PLAY);
    lua_xmove(L, thread, 2);
    lua_pop(L, 1);
    return thread;
}

CheckStep script_resume_check(Script *script, size_t index, CheckAnswer answer) {
    Checks *checks = checks_of(script);
    checks->answer = answer;
    checks->deadline += answer.seconds;
    bool starting = !checks->thread;
    if (starting) {
        checks->thread = start_thread(script->L, index);
        checks->deadline = system_thread_seconds() + MAX_SECONDS;
    } else if (system_thread_seconds() > checks->deadline) {
        api_error_at(script->L, api_place(checks->thread), "the check is past the limit of %d s",
                     MAX_SECONDS);
    }
    checks->step = (CheckStep){.wish = CHECK_PASSED};
    int results = 0;
    bool yielded = api_resume(script->L, checks->thread, starting, &results);
    lua_pop(checks->thread, results);
    if (yielded && checks->step.wish == CHECK_PASSED)
        api_error_at(script->L, api_place(checks->thread), "a check pauses only with play.wait");
    return checks->step;
}

static const luaL_Reg FUNCTIONS[] = {{"check", l_check}, {NULL, NULL}};

const ApiModule api_check = {.functions = FUNCTIONS, .state_size = sizeof(Checks)};
