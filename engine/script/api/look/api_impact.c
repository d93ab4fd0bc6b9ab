// shake, rumble and hit_stop: the ways to make a blow felt.
#include "script/bind/api.h"

#include "base/maths.h"

enum { DEFAULT_SHAKE_MS = 300, DEFAULT_RUMBLE_MS = 150, LONGEST_RUMBLE_MS = 5000 };

static int l_shake(lua_State *L) {
    api_at_most(L, 2);
    World *world = api_playing(L, "shake");
    double ms = lua_isnoneornil(L, 2) ? DEFAULT_SHAKE_MS : api_number(L, 2, "the time");
    world->scenery.shake_pixels = api_number(L, 1, "the distance");
    world->scenery.shake_from = world->now;
    world->scenery.shake_until = world->now + rules_ticks(world->rules, ms);
    return 0;
}

static int l_rumble(lua_State *L) {
    api_at_most(L, 2);
    api_playing(L, "rumble");
    double strength = clamp(api_number(L, 1, "the strength"), 0, 1);
    double ms = lua_isnoneornil(L, 2) ? DEFAULT_RUMBLE_MS : api_number(L, 2, "the time");
    if (ms >= 1) // to SDL, no time is for ever
        api_effect(L, (Effect){EFFECT_RUMBLE, .rumble = {strength, lesser(ms, LONGEST_RUMBLE_MS)}});
    return 0;
}

static int l_hit_stop(lua_State *L) {
    api_at_most(L, 1);
    World *world = api_playing(L, "hit_stop");
    Tick ticks = rules_ticks(world->rules, api_number(L, 1, "the time"));
    if (ticks > world->stop_ticks)
        world->stop_ticks = ticks;
    return 0;
}

static const luaL_Reg FUNCTIONS[] = {
    {"shake", l_shake}, {"rumble", l_rumble}, {"hit_stop", l_hit_stop}, {NULL, NULL}};

const ApiModule api_impact = {.functions = FUNCTIONS};
