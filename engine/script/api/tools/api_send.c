// send: a request to the window's tools. They decide what to do about it, and answer with data.
#include "script/bind/json.h"

static const Name MESSAGES[] = {{"editing"}, {"open"},    {"save"},    {"rename"},
                                {"share"},   {"picture"}, {"foresee"}, {"foreseen"}};

static int l_send(lua_State *L) {
    api_at_most(L, 2);
    api_playing(L, "send");
    Name name = api_name(L, 1, "the message's name");
    if (!script_of(L)->host->tolerant)
        api_find(L, MESSAGES, COUNT_OF(MESSAGES), sizeof *MESSAGES, name.text, "message");
    lua_settop(L, 2);
    const char *json = json_push_encoded(L, 2, JSON_KEYS_AS_WRITTEN, "send");
    api_effect(L, (Effect){.kind = EFFECT_MESSAGE, .name = name.text, .text = json});
    return 0;
}

static const luaL_Reg FUNCTIONS[] = {{"send", l_send}, {NULL, NULL}};

const ApiModule api_send = {.functions = FUNCTIONS};
