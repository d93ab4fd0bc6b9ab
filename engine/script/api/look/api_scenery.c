// layer and burst. Bots play through these millions of times, so in play each only notes what
// happened: the work is left to whoever draws.
#include "script/vm/stack.h"

enum { MAX_LAYERS = 256, MAX_BURST_STYLES = 1024 };

typedef struct {
    Name name;
    BurstStyle style;
} NamedBurst;

typedef struct {
    ARRAY(NamedBurst) bursts;
} Declared;

static Declared *declared_by(lua_State *L) {
    return api_state(script_of(L), scenery);
}

// Layers.

static size_t layer_for(lua_State *L, Script *script, const Name *name) {
    Rules *rules = &script->rules;
    size_t index = FIND_NAMED(&rules->layers, name->text);
    if (index != NOT_FOUND)
        return index;
    if (!script->loading)
        api_unknown(L, "layer", SUGGEST_NAMED(&rules->layers, name->text));
    if (rules->layers.count == MAX_LAYERS)
        api_error(L, "a game can declare %d layers", MAX_LAYERS);
    Layer *layer = API_PUSH(L, &rules->layers);
    *layer = LAYER_DEFAULTS;
    layer->name = *name;
    return rules->layers.count - 1;
}

// Puts the layer at `from` just after the one at `after`.
static void move_layer(Layer *layers, size_t from, size_t after) {
    Layer moved = layers[from];
    size_t to = from > after ? after + 1 : after;
    if (from > to)
        memmove(&layers[to + 1], &layers[to], (from - to) * sizeof moved);
    else
        memmove(&layers[from], &layers[from + 1], (to - from) * sizeof moved);
    layers[to] = moved;
}

static void put_over(lua_State *L, Rules *rules, size_t index, const char *what) {
    Layer *layers = rules->layers.items;
    size_t other = FIND_NAMED(&rules->layers, what);
    if (string_equal(what, "pipes")) {
        layers[index].plane = PLANE_OVER_PIPES;
    } else if (string_equal(what, "bodies")) {
        layers[index].plane = PLANE_OVER_BODIES;
    } else if (other != NOT_FOUND) {
        layers[index].plane = layers[other].plane;
        move_layer(layers, index, other);
    } else {
        Suggestion suggestion = SUGGEST_NAMED(&rules->layers, what);
        suggest_offer(&suggestion, "pipes");
        suggest_offer(&suggestion, "bodies");
        api_unknown(L, "layer", suggestion);
    }
}

static int l_layer(lua_State *L) {
    api_at_most(L, 2);
    static const char *const OTHERS[] = {"over", NULL};
    Script *script = script_of(L);
    Name name = api_name(L, 1, "the name");
    api_check_type(L, 2, LUA_TTABLE, "the fields");
    bool has_y = api_has_option(L, 2, "y"), has_bottom = api_has_option(L, 2, "bottom");
    if (has_y && has_bottom)
        api_error(L, "a layer takes y or bottom, not both; height gives its size");
    size_t index = layer_for(L, script, &name);
    Layer *layer = &script->rules.layers.items[index];
    api_read_fields(L, 2, &LAYER_FIELDS, layer, OTHERS);
    if (has_y || has_bottom)
        layer->from_bottom = has_bottom;
    if (api_push_option(L, 2, "over"))
        put_over(L, &script->rules, index, api_string(L, lua_gettop(L), "over"));
    return 0;
}

// Bursts.

static int declare_burst(lua_State *L) {
    api_at_most(L, 2);
    if (!script_of(L)->loading)
        api_error(L, "declare a burst's fields at the top of the script; in play, give its name "
                     "and then a body, or x and y");
    Declared *declared = declared_by(L);
    Name name = api_name(L, 1, "the name");
    size_t index = FIND_NAMED(&declared->bursts, name.text);
    if (index == NOT_FOUND) {
        index = declared->bursts.count;
        if (index == MAX_BURST_STYLES)
            api_error(L, "a game can declare %d bursts", MAX_BURST_STYLES);
        api_keep_string(L, 1); // for find_burst
        *API_PUSH(L, &declared->bursts) = (NamedBurst){name, BURST_DEFAULTS};
    }
    api_read_fields(L, 2, &BURST_FIELDS, &declared->bursts.items[index].style, NULL);
    return 0;
}

static Vector check_position(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TUSERDATA)
        return api_point(L, index);
    const Body *body = api_check_body(L, index);
    return (Vector){body->x, body->y};
}

static const BurstStyle *find_burst(lua_State *L) {
    const Declared *declared = declared_by(L);
    const size_t *known = stack_recall(L, 1, declared);
    if (known)
        return &declared->bursts.items[*known].style;
    size_t index = API_FIND(L, &declared->bursts, api_string(L, 1, "the name"), "burst");
    if (lua_rawlen(L, 1) == strlen(declared->bursts.items[index].name.text))
        stack_remember(L, 1, declared, index);
    return &declared->bursts.items[index].style;
}

static int l_burst(lua_State *L) {
    if (lua_istable(L, 2))
        return declare_burst(L);
    World *world = api_playing(L, "burst");
    const BurstStyle *style = find_burst(L);
    api_at_most(L, lua_type(L, 2) == LUA_TUSERDATA ? 2 : 3);
    Vector from = check_position(L, 2);
    world->scenery.bursts[world->scenery.burst_count++ % MAX_BURSTS] =
        (Burst){*style, from, world->now, world->pipes.scroll};
    return 0;
}

static const luaL_Reg FUNCTIONS[] = {{"layer", l_layer}, {"burst", l_burst}, {NULL, NULL}};

const ApiModule api_scenery = {.functions = FUNCTIONS, .state_size = sizeof(Declared)};
