// game: called, it declares the screen and the clock; indexed, it tells how play stands.
#include "script/api/tools/api_follow.h"
#include "script/vm/stack.h"

#include "base/maths.h"

enum { MAX_SIDE = 8192, MAX_TICK_RATE = 1000, MAX_TITLE_BYTES = 200 };

static const Field DECLARED[] = {
    {.name = "size",
     .type = FIELD_PAIR,
     .offset = offsetof(Rules, width),
     .flags = FIELD_ALIAS,
     .min = 16,
     .max = MAX_SIDE},
    FIELD(Rules, width, .flags = FIELD_WHOLE, .min = 16, .max = MAX_SIDE),
    FIELD(Rules, height, .flags = FIELD_WHOLE, .min = 16, .max = MAX_SIDE),
    FIELD(Rules, tick_rate, .flags = FIELD_WHOLE, .min = 1, .max = MAX_TICK_RATE),
    FIELD(Rules, pixels_per_metre, .max = WORLD_LIMIT),
    FIELD(Rules, origin, .type = FIELD_PAIR),
    FIELD(Rules, background, .type = FIELD_COLOR),
    FIELD(Rules, pixelated, .type = FIELD_FLAG),
};

#define READING(label, member, ...)                                                                \
    { .name = (label), .offset = offsetof(World, member), __VA_ARGS__ }

static const Field PLAYED[] = {
    FIELD(World, score, .flags = FIELD_WHOLE),
    FIELD(World, best, .flags = FIELD_WHOLE | FIELD_READ_ONLY),
    FIELD(World, new_best, .type = FIELD_FLAG, .flags = FIELD_READ_ONLY),
    READING("pointer_x", pointer.x, .flags = FIELD_READ_ONLY),
    READING("pointer_y", pointer.y, .flags = FIELD_READ_ONLY),
    READING("scroll", pipes.scroll, .flags = FIELD_READ_ONLY),
};

static const FieldTable DECLARED_FIELDS = FIELD_TABLE("game", DECLARED);
static const FieldTable PLAYED_FIELDS = FIELD_TABLE("game", PLAYED);

static const char *const DECLARED_OTHERS[] = {"title", "assets", "goal", "place", "follow", NULL};
static const char *const COMPUTED[] = {"state", "state_ms", "round_ms", "tick",
                                       "seed",  "text",     NULL};

// Declaring.

static void read_title(lua_State *L, Rules *rules) {
    const char *title = api_string(L, -1, "title");
    if (lua_rawlen(L, -1) > MAX_TITLE_BYTES)
        api_error(L, "a title can have %d bytes", MAX_TITLE_BYTES);
    if (*title)
        rules->title = api_keep_string(L, -1);
}

static void read_assets(lua_State *L) {
    const ScriptHost *host = script_of(L)->host;
    const char *name = api_string(L, -1, "assets");
    Error error;
    if (!host->asset_folder(host->context, name, &error))
        api_error(L, "%s", error.text);
}

static int declare_game(lua_State *L) {
    api_at_most(L, 2);
    Rules *rules = &api_declaring(L, "game")->rules;
    api_check_type(L, 2, LUA_TTABLE, "what follows game");
    api_read_fields(L, 2, &DECLARED_FIELDS, rules, DECLARED_OTHERS);
    rules->has_origin |= api_push_option(L, 2, "origin");
    if (api_push_option(L, 2, "title"))
        read_title(L, rules);
    if (api_push_option(L, 2, "assets"))
        read_assets(L);
    goal_read_options(L, 2);
    follow_read_option(L, 2);
    core_of(L)->declares_game = true;
    return 0;
}

// Reading and writing.

// While drawing, time is that of the picture, which lies between two ticks.
static double milliseconds_since(const Script *script, Tick start) {
    double ticks = (double)(script->world->now - start);
    if (script->shot)
        ticks = greater(ticks - 1 + script->shot->between, 0);
    return ticks * 1000 / script->rules.tick_rate;
}

static void push_text(lua_State *L, const World *world) {
    if (world->typing)
        lua_pushstring(L, world->text.text);
    else
        lua_pushboolean(L, false);
}

static void set_text(lua_State *L, World *world, int value) {
    const char *text = lua_toboolean(L, value) ? api_string(L, value, "game.text") : "";
    if (strlen(text) >= sizeof world->text.text)
        api_error(L, "game.text can have %zu bytes", sizeof world->text.text - 1);
    world->typing = lua_toboolean(L, value);
    world->text = name_of(text);
}

static bool push_computed(lua_State *L, const char *name) {
    const Script *script = script_of(L);
    const World *world = script->world;
    if (string_equal(name, "state_ms"))
        lua_pushnumber(L, milliseconds_since(script, world->state_since));
    else if (string_equal(name, "tick"))
        lua_pushinteger(L, world->now);
    else if (string_equal(name, "state"))
        lua_pushstring(L, world_state(world)->name.text);
    else if (string_equal(name, "round_ms"))
        lua_pushnumber(L, milliseconds_since(script, world->round_since));
    else if (string_equal(name, "seed"))
        lua_pushinteger(L, (lua_Integer)world->seed);
    else if (string_equal(name, "text"))
        push_text(L, world);
    else
        return false;
    return true;
}

static _Noreturn void refuse(lua_State *L, const char *name) {
    Suggestion suggestion = suggest_for(name);
    for (size_t i = 0; i < COUNT_OF(PLAYED); i++)
        suggest_offer(&suggestion, PLAYED[i].name);
    for (const char *const *computed = COMPUTED; *computed; computed++)
        suggest_offer(&suggestion, *computed);
    if (suggestion.distance == 0 && string_equal(suggestion.closest, name)) {
        api_playing(L, lua_pushfstring(L, "game.%s", name));
        api_error(L, "game.%s can be read but not set", name);
    }
    for (size_t i = 0; i < COUNT_OF(DECLARED); i++)
        suggest_offer(&suggestion, DECLARED[i].name);
    suggest_offer(&suggestion, "title");
    if (string_equal(suggestion.closest, name))
        api_error(L, "game.%s is declared, as in game { %s = ... }", name, name);
    api_error(L, "game has no field '%s'%s", name, suggest_hint(&suggestion));
}

static int game_index(lua_State *L) {
    const Script *script = script_of(L);
    const Field *field = script->loading ? NULL : api_find_field(L, &PLAYED_FIELDS, 2);
    const void *owner = field ? (const void *)script->world : &script->rules;
    if (field || (field = api_find_field(L, &DECLARED_FIELDS, 2))) {
        api_push_field(L, field, owner);
        handle_allow(L, field, HANDLE_READ);
        return 1;
    }
    const char *name = api_string(L, 2, "the name of a field");
    if (!script->loading && push_computed(L, name))
        return 1;
    if (!string_equal(name, "title"))
        refuse(L, name);
    lua_pushstring(L, script->rules.title);
    return 1;
}

static int game_newindex(lua_State *L) {
    const Script *script = script_of(L);
    const Field *field = script->loading ? NULL : api_find_field(L, &PLAYED_FIELDS, 2);
    if (!field && string_equal(api_string(L, 2, "the name of a field"), "text")) {
        set_text(L, api_playing(L, "game.text"), 3);
        return 0;
    }
    if (!field)
        refuse(L, api_string(L, 2, "the name of a field"));
    api_set_field(L, field, script->world, 3);
    script->world->score_clears += script->world->score <= script->world->start_score;
    return 0;
}

static const luaL_Reg METAMETHODS[] = {
    {"__call", declare_game}, {"__index", game_index}, {"__newindex", game_newindex}, {NULL, NULL}};

static void *find_owner(Script *script, int64_t id, const Field *field) {
    (void)id;
    if ((uintptr_t)field - (uintptr_t)PLAYED >= sizeof PLAYED)
        return &script->rules;
    return script->loading ? NULL : script->world;
}

static const HandleType GAME = {"game", METAMETHODS, find_owner};

static void open_game(lua_State *L) {
    Rules *rules = &script_of(L)->rules;
    rules->title = "Pipit";
    rules->width = 640;
    rules->height = 480;
    rules->tick_rate = 60;
    rules->background = 0x1B2230FF;
    handle_push(L, &GAME, handle_id_for("game"));
    lua_setglobal(L, "game");
}

static void refuse_empty(lua_State *L) {
    if (!core_of(L)->declares_game && !states_have_play(script_of(L)))
        api_error_at(L, (Place){0}, "declares no game: start with game { ... } or extends");
}

const ApiModule api_game = {.open = open_game, .finish = refuse_empty};
