// The names of events, their handlers, and running them.
#include "script/vm/stack.h"

enum { MAX_EVENTS = 4096, MAX_HANDLERS = 5000 };

static const char EVENT_IDS;

static const char *const BUILT_IN[ENGINE_EVENT_COUNT] = {
    [EVENT_ENTER] = "enter",     [EVENT_EXIT] = "exit",         [EVENT_TICK] = "tick",
    [EVENT_DRAW] = "draw",       [EVENT_BACKDROP] = "backdrop", [EVENT_HIT] = "hit",
    [EVENT_PASS] = "pass",       [EVENT_RELEASE] = "release",   [EVENT_POINTER] = "pointer",
    [EVENT_RECEIVE] = "receive",
};

static Event *event_at(lua_State *L, EventId event) {
    return &core_of(L)->events.items[event];
}

// Names.

COLD static EventId look_up(lua_State *L, int index) {
    lua_pushvalue(L, index);
    api_push_table(L, &EVENT_IDS);
    lua_insert(L, -2);
    EventId event = lua_rawget(L, -2) == LUA_TNIL ? NOT_FOUND : (EventId)lua_tointeger(L, -1);
    lua_pop(L, 2);
    if (event != NOT_FOUND)
        stack_remember(L, index, &EVENT_IDS, event);
    return event;
}

EventId event_find(lua_State *L, int index) {
    const size_t *known = stack_recall(L, index, &EVENT_IDS);
    return known ? *known : look_up(L, index);
}

EventId event_named(lua_State *L, int index) {
    Rules *rules = &script_of(L)->rules;
    Name name = api_name(L, index, "the name of an event");
    EventId event = event_find(L, index);
    if (event != NOT_FOUND)
        return event;
    if (rules->events.count == MAX_EVENTS)
        api_error(L, "a game can have %d events and actions", MAX_EVENTS);
    *API_PUSH_INDEXED(L, &rules->events, name_key(name.text)) = name;
    *API_PUSH(L, &core_of(L)->events) = (Event){.first_named_at = api_place(L)};
    api_push_table(L, &EVENT_IDS);
    lua_pushinteger(L, (lua_Integer)rules->events.count - 1);
    lua_setfield(L, -2, name.text);
    lua_pop(L, 1);
    return rules->events.count - 1;
}

EventId api_own_event(lua_State *L, const char *name) {
    lua_pushstring(L, name);
    EventId event = event_named(L, lua_gettop(L));
    lua_pop(L, 1);
    event_at(L, event)->has_sender = true;
    return event;
}

void event_declare_built_in(lua_State *L) {
    for (EventId event = 0; event < ENGINE_EVENT_COUNT; event++)
        api_own_event(L, BUILT_IN[event]);
}

// Handlers.

static void check_handler(lua_State *L, EventId event) {
    if (lua_isfunction(L, -1))
        return;
    char what[96];
    string_format(what, sizeof what, "the handler of '%s'",
                  script_of(L)->rules.events.items[event].text);
    api_wrong_type(L, -1, what, "a function or the name of a state");
}

static void add_handler(lua_State *L, size_t state, EventId id) {
    check_handler(L, id);
    Event *event = event_at(L, id);
    if (event->handlers.count == MAX_HANDLERS)
        api_error(L, "an event can have %d handlers", MAX_HANDLERS);
    Handler *place = API_PUSH(L, &event->handlers);
    for (; state != EVERY_STATE && place > event->handlers.items; place--)
        place[0] = place[-1];
    *place = (Handler){state, luaL_ref(L, LUA_REGISTRYINDEX)};
}

void api_on(lua_State *L, EventId event) {
    add_handler(L, EVERY_STATE, event);
}

void event_set_handler(lua_State *L, size_t state, EventId id) {
    Event *event = event_at(L, id);
    size_t kept = 0;
    for (size_t i = 0; i < event->handlers.count; i++) {
        Handler handler = event->handlers.items[i];
        if (handler.state == state)
            luaL_unref(L, LUA_REGISTRYINDEX, handler.function);
        else
            event->handlers.items[kept++] = handler;
    }
    event->handlers.count = kept;
    if (lua_toboolean(L, -1))
        add_handler(L, state, id);
    else
        lua_pop(L, 1);
}

// Calls the function on top of the stack with copies of the `arguments` values below it.
STACK_INLINE bool call_handler(lua_State *L, int arguments) {
    StkId function = L->top.p - 1;
    for (int i = 0; i < arguments; i++)
        setobjs2s(L, function + 1 + i, function - arguments + i);
    L->top.p += arguments;
    luai_call(L, arguments, 1);
    return !ttisfalse(s2v(--L->top.p));
}

static int call_each(lua_State *L) {
    int last = lua_gettop(L);
    bool accepted = true;
    luaL_checkstack(L, last + LUA_MINSTACK, NULL);
    for (int i = 1; lua_rawgeti(L, lua_upvalueindex(1), i) != LUA_TNIL; i++)
        accepted &= call_handler(L, last);
    lua_pushboolean(L, accepted);
    return 1;
}

void event_push_handler(lua_State *L, size_t state, EventId id) {
    const Event *event = event_at(L, id);
    int count = 0;
    lua_newtable(L);
    for (size_t i = 0; i < event->handlers.count; i++) {
        if (event->handlers.items[i].state != state)
            continue;
        lua_rawgeti(L, LUA_REGISTRYINDEX, event->handlers.items[i].function);
        lua_rawseti(L, -2, ++count);
    }
    if (count > 1) {
        lua_pushcclosure(L, call_each, 1);
    } else {
        lua_rawgeti(L, -1, 1);
        lua_remove(L, -2);
    }
}

static bool applies(Handler handler, size_t state) {
    return handler.state == state || handler.state == EVERY_STATE;
}

bool api_dispatch(lua_State *L, EventId id, int arguments) {
    const Event *event = event_at(L, id);
    size_t state = script_of(L)->world->state; // a handler may change it
    const Handler *handler = event->handlers.items;
    bool accepted = true;
    luaL_checkstack(L, arguments + 2, NULL);
    for (size_t left = event->handlers.count; left > 0; left--, handler++) {
        if (!applies(*handler, state))
            continue;
        lua_rawgeti(L, LUA_REGISTRYINDEX, handler->function);
        accepted &= call_handler(L, arguments);
    }
    lua_pop(L, arguments);
    return accepted;
}

// The end of loading.

// An event of the script's own is usually sent by its name in quotes, but a name may be computed.
static bool can_happen(lua_State *L, EventId id) {
    const Event *event = event_at(L, id);
    const char *name = script_of(L)->rules.events.items[id].text;
    return event->has_sender || files_count_mentions(L, name) > event->named_by_on;
}

// A module may serve several games, so only what looks misspelt is held against it.
static void warn_unsent(lua_State *L, EventId id) {
    const Rules *rules = &script_of(L)->rules;
    Place place = event_at(L, id)->first_named_at;
    Suggestion suggestion = suggest_for(rules->events.items[id].text);
    for (EventId other = 0; other < rules->events.count; other++)
        if (can_happen(L, other))
            suggest_offer(&suggestion, rules->events.items[other].text);
    if (*suggestion.closest || core_of(L)->files.items[place.file].kind != SOURCE_MODULE)
        errors_warn(L, place, "nothing sends an event named '%s'%s", suggestion.wanted,
                    *suggestion.closest ? suggest_hint(&suggestion)
                                        : "; it is no action, and not one of Pipit's such as "
                                          "tick, draw, enter or hit");
}

static void mark_handled(Rules *rules, EventId id, Handler handler) {
    for (size_t state = 0; state < rules->states.count; state++)
        if (applies(handler, state))
            rules->states.items[state].handles |= 1U << id;
}

void event_settle(lua_State *L) {
    Rules *rules = &script_of(L)->rules;
    for (EventId id = 0; id < rules->events.count; id++) {
        const Event *event = event_at(L, id);
        if (event->handlers.count > 0 && !can_happen(L, id))
            warn_unsent(L, id);
        for (size_t i = 0; i < event->handlers.count && id < ENGINE_EVENT_COUNT; i++)
            mark_handled(rules, id, event->handlers.items[i]);
    }
}
