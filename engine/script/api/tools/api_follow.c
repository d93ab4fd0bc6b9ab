// game { follow = ... }: what the predicted path and ghosts show, in a game of plain tables.
#include "script/api/tools/api_follow.h"

#include "script/followed.h"

#include <math.h>

typedef struct {
    bool declared;
} Following;

void follow_read_option(lua_State *L, int table) {
    if (!api_push_option(L, table, "follow"))
        return;
    if (!lua_isfunction(L, -1))
        api_error(L, "follow is a function that returns the table, as in "
                     "follow = function() return ball end");
    ((Following *)api_state(script_of(L), follow))->declared = true;
    lua_rawsetp(L, LUA_REGISTRYINDEX, &api_follow);
}

bool script_follows(const Script *script) {
    return ((const Following *)api_state(script, follow))->declared;
}

// In a call of its own, because a class may keep `x` and `y` behind __index.
static int read_position(lua_State *L) {
    Followed *followed = lua_touserdata(L, 1);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &api_follow);
    lua_pushvalue(L, 2);
    lua_call(L, 0, 1);
    if (!lua_toboolean(L, 3))
        return 0;
    bool has_fields = lua_istable(L, 3) || lua_isuserdata(L, 3);
    if (!has_fields || lua_getfield(L, 3, "x") != LUA_TNUMBER ||
        lua_getfield(L, 3, "y") != LUA_TNUMBER)
        api_error_at(L, api_place_of(L, 2),
                     "follow's function must return a table with the numbers x and y, or nil");
    followed->at = (Vector){lua_tonumber(L, 4), lua_tonumber(L, 5)};
    followed->present = fabs(followed->at.x) <= WORLD_LIMIT && fabs(followed->at.y) <= WORLD_LIMIT;
    return 0;
}

Followed script_followed(Script *script) {
    Followed followed = {.declared = true};
    lua_pushcfunction(script->L, read_position);
    lua_pushlightuserdata(script->L, &followed);
    api_call(script->L, 1, 0);
    return followed;
}

const ApiModule api_follow = {.state_size = sizeof(Following)};
