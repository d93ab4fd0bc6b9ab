// on and event.
#include "script/vm/stack.h"

static const char HOOKS;

static int l_on(lua_State *L) {
    api_at_most(L, 2);
    api_declaring(L, "on");
    EventId event = event_named(L, 1);
    core_of(L)->events.items[event].named_by_on++;
    lua_settop(L, 2);
    states_make_going(L);
    api_on(L, event);
    return 0;
}

// An event that nothing handles is a hook for variants, unless it looks misspelt.
static void warn_if_misspelt(lua_State *L) {
    Name name = api_name(L, 1, "the event");
    api_push_table(L, &HOOKS);
    if (api_push_option(L, -1, name.text))
        return;
    Suggestion suggestion = SUGGEST_NAMED(&script_of(L)->rules.events, name.text);
    if (*suggestion.closest)
        errors_warn(L, api_place(L), "nothing handles an event named '%s'%s", name.text,
                    suggest_hint(&suggestion));
    lua_pushboolean(L, true);
    lua_setfield(L, -2, name.text);
}

static int l_event(lua_State *L) {
    if (script_of(L)->loading && lua_gettop(L) == 1) {
        api_own_event(L, api_name(L, 1, "the event").text);
        return 0;
    }
    api_playing(L, "event");
    luaL_checkany(L, 1);
    EventId event = event_find(L, 1);
    if (event == NOT_FOUND)
        warn_if_misspelt(L);
    lua_pushboolean(L, event == NOT_FOUND || api_dispatch(L, event, lua_gettop(L) - 1));
    return 1;
}

static const luaL_Reg FUNCTIONS[] = {{"on", l_on}, {"event", l_event}, {NULL, NULL}};

const ApiModule api_event = {.functions = FUNCTIONS};
