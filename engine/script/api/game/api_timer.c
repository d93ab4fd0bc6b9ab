// after, every and cancel. A timer's arguments are kept as live data, under its id.
#include "script/vm/core.h"

enum { MAX_ARGUMENTS = 16 };

static const char ARGUMENTS;

static void push_all_arguments(lua_State *L) {
    vm_push_held(L, &ARGUMENTS, "timer");
}

static const char *check_destination(lua_State *L, int index) {
    const Rules *rules = &script_of(L)->rules;
    if (lua_isfunction(L, index))
        api_error(L, "a timer names an event, so that it outlives a reload: write "
                     "after(500, \"ring\") and on(\"ring\", function() ... end)");
    const char *name = api_string(L, index, "the timer's event");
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
    if (count > MAX_ARGUMENTS)
        api_error(L, "a timer takes %d arguments; put them in a table", MAX_ARGUMENTS);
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

static int start(lua_State *L, const char *function, bool repeats) {
    World *world = api_playing(L, function);
    Tick delay = rules_ticks(world->rules, api_number(L, 1, "the time in milliseconds"));
    const char *event = check_destination(L, 2);
    if (world->timers.all.count == MAX_TIMERS)
        api_error(L, "there can be %d timers at once", MAX_TIMERS);
    bool for_show = core_of(L)->files.items[api_place(L).file].is_look;
    int64_t timer = timers_start(world, event, delay, repeats, for_show);
    if (lua_gettop(L) > 2)
        keep_arguments(L, timer, 3);
    return 0;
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

static int l_cancel(lua_State *L) {
    api_at_most(L, 1);
    Timers *timers = &api_playing(L, "cancel")->timers;
    const char *event = check_destination(L, 1);
    for (size_t i = timers->all.count; i-- > 0;)
        if (timers->all.items[i].event == event)
            remove_timer(L, timers, i);
    return 0;
}

void script_fire_timer(Script *script, const Timer *timer) {
    lua_State *L = script->L;
    int arguments = push_arguments(L, timer->id);
    if (arguments > 0 && timer->period == 0)
        drop_arguments(L, timer->id);
    EventId event = FIND_NAMED(&script->rules.events, timer->event);
    if (event != NOT_FOUND) {
        api_dispatch(L, event, arguments);
    } else {
        lua_pop(L, arguments);
        states_go(L, FIND_NAMED(&script->rules.states, timer->event));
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
    {"after", l_after}, {"every", l_every}, {"cancel", l_cancel}, {NULL, NULL}};

const ApiModule api_timer = {.functions = FUNCTIONS, .reset = reset, .resume = drop_deleted};
