// after, every, wait and cancel. A timer's arguments are kept as live data, under its id. If it has
// a function to run or a coroutine to wake, that is the first of them.
#include "script/vm/core.h"

enum { MAX_ARGUMENTS = 16 };

static const char ARGUMENTS;

static void push_all_arguments(lua_State *L) {
    vm_push_held(L, &ARGUMENTS, "timer");
}

static const char *check_destination(lua_State *L, int index) {
    const Rules *rules = &script_of(L)->rules;
    if (lua_isfunction(L, index))
        return TIMER_FUNCTION;
    const char *name = api_string(L, index, "the timer's event or function");
    const char *destination = timers_destination(rules, name);
    if (destination)
        return destination;
    Suggestion suggestion = SUGGEST_NAMED(&rules->events, name);
    for (size_t i = 0; i < rules->states.count; i++)
        suggest_offer(&suggestion, rules->states.items[i].name.text);
    api_unknown(L, "event or state", suggestion);
}

// The list has its length at 0, since an argument may be nil.
static void keep_arguments(lua_State *L, int64_t timer, int first) {
    int count = lua_gettop(L) - first + 1;
    push_all_arguments(L);
    lua_createtable(L, count, 1);
    for (int i = 0; i < count; i++) {
        lua_pushvalue(L, first + i);
        lua_rawseti(L, -2, i + 1);
    }
    lua_pushinteger(L, count);
    lua_rawseti(L, -2, 0);
    lua_rawseti(L, -2, timer);
}

static void drop_arguments(lua_State *L, int64_t timer) {
    push_all_arguments(L);
    lua_pushnil(L);
    lua_rawseti(L, -2, timer);
    lua_pop(L, 1);
}

static int push_arguments(lua_State *L, int64_t timer) {
    int list = lua_gettop(L) + 1, count = 0;
    luaL_checkstack(L, MAX_ARGUMENTS + LUA_MINSTACK, NULL);
    push_all_arguments(L);
    if (lua_rawgeti(L, list, timer) != LUA_TNIL) {
        lua_rawgeti(L, list + 1, 0);
        count = (int)lua_tointeger(L, -1);
        lua_pop(L, 1);
    }
    for (int i = 1; i <= count; i++)
        lua_rawgeti(L, list + 1, i);
    lua_rotate(L, list, -2);
    lua_pop(L, 2);
    return count;
}

static int64_t add_timer(lua_State *L, const char *event, double ms, bool repeats) {
    World *world = script_of(L)->world;
    if (world->timers.all.count - world->timers.fired == MAX_TIMERS)
        api_error(L, "there can be %d timers at once", MAX_TIMERS);
    bool for_show = core_of(L)->files.items[api_place(L).file].is_look;
    return timers_start(world, event, rules_ticks(world->rules, ms), repeats, for_show);
}

static int start(lua_State *L, const char *function, bool repeats) {
    api_playing(L, function);
    double ms = api_number(L, 1, "the time in milliseconds");
    const char *event = check_destination(L, 2);
    int first = event == TIMER_FUNCTION ? 2 : 3;
    if (lua_gettop(L) - 2 > MAX_ARGUMENTS)
        api_error(L, "a timer takes %d arguments; put them in a table", MAX_ARGUMENTS);
    int64_t timer = add_timer(L, event, ms, repeats);
    if (lua_gettop(L) >= first)
        keep_arguments(L, timer, first);
    return 0;
}

static int l_wait(lua_State *L) {
    api_at_most(L, 1);
    api_playing(L, "wait");
    double ms = lua_isnoneornil(L, 1) ? 0 : api_number(L, 1, "the time in milliseconds");
    if (!lua_isyieldable(L))
        api_error(L, "wait works only in a coroutine, such as the function in "
                     "after(0, function() ... end)");
    lua_settop(L, 0);
    lua_pushthread(L);
    keep_arguments(L, add_timer(L, TIMER_FUNCTION, ms, false), 1);
    return lua_yield(L, 0);
}

static int l_after(lua_State *L) {
    return start(L, "after", false);
}

static int l_every(lua_State *L) {
    return start(L, "every", true);
}

static void remove_timer(lua_State *L, Timers *timers, size_t index) {
    drop_arguments(L, timers->all.items[index].id);
    timers_remove(timers, index);
}

// Replaces a waiting coroutine on top of the stack with the function that it began with.
static void find_function(lua_State *L) {
    lua_State *thread = lua_tothread(L, -1);
    lua_Debug frame;
    int depth = 0;
    while (thread && lua_getstack(thread, depth, &frame))
        depth++;
    if (depth == 0 || !lua_checkstack(thread, 1))
        return;
    lua_getstack(thread, depth - 1, &frame);
    lua_getinfo(thread, "f", &frame);
    lua_xmove(thread, L, 1);
}

// The function's address is noted, so that a crowd's timers are each looked up once, not for every
// `cancel`.
static bool runs(lua_State *L, Timer *timer, int function, const void *address) {
    if (timer->function && timer->function != address)
        return false;
    int top = lua_gettop(L);
    push_arguments(L, timer->id);
    lua_settop(L, top + 1);
    find_function(L);
    timer->function = lua_topointer(L, -1);
    bool same = lua_rawequal(L, -1, function);
    lua_settop(L, top);
    return same;
}

static int l_cancel(lua_State *L) {
    api_at_most(L, 1);
    Timers *timers = &api_playing(L, "cancel")->timers;
    const char *event = check_destination(L, 1);
    const void *address = lua_topointer(L, 1);
    for (size_t i = timers->all.count; i-- > timers->fired;)
        if (timers->all.items[i].event == event &&
            (event != TIMER_FUNCTION || runs(L, &timers->all.items[i], 1, address)))
            remove_timer(L, timers, i);
    return 0;
}

// A function gets a coroutine of its own, so that it can wait.
static void run_function(lua_State *L, int arguments) {
    int first = lua_gettop(L) - arguments + 1, results = 0;
    lua_State *thread = lua_tothread(L, first);
    bool ready = !thread || lua_status(thread) == LUA_YIELD; // the script may have finished it
    if (!thread) {
        thread = lua_newthread(L);
        lua_insert(L, first);
        lua_xmove(L, thread, arguments);
    }
    if (ready) {
        api_resume(L, thread, arguments - 1, &results);
        lua_pop(thread, results);
    }
    lua_settop(L, first - 1);
}

void script_fire_timer(Script *script, const Timer *timer) {
    lua_State *L = script->L;
    int arguments = push_arguments(L, timer->id);
    if (arguments > 0 && timer->period == 0)
        drop_arguments(L, timer->id);
    if (timer->event == TIMER_FUNCTION) {
        run_function(L, arguments);
        return;
    }
    EventId event = FIND_INDEXED(&script->rules.events, timer->event);
    if (event != NOT_FOUND) {
        api_dispatch(L, event, arguments);
    } else {
        lua_pop(L, arguments);
        states_go(L, FIND_INDEXED(&script->rules.states, timer->event));
    }
}

static void reset(lua_State *L) {
    push_all_arguments(L);
    for (lua_pushnil(L); lua_next(L, -2); lua_rawset(L, -4)) {
        lua_copy(L, -2, -1);
        lua_pushnil(L);
    }
}

static void drop_deleted(lua_State *L) {
    World *world = script_of(L)->world;
    for (size_t i = world->timers.all.count; i-- > 0;)
        if (!world->timers.all.items[i].event)
            remove_timer(L, &world->timers, i);
}

static const luaL_Reg FUNCTIONS[] = {
    {"after", l_after}, {"every", l_every}, {"wait", l_wait}, {"cancel", l_cancel}, {NULL, NULL}};

const ApiModule api_timer = {.functions = FUNCTIONS, .reset = reset, .resume = drop_deleted};
