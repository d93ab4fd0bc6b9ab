// sprite, layer, burst, shake, sound and music. Bots play through these millions of times, so in
// play each only notes what happened: the work is left to whoever draws or listens.
#include "script/vm/core.h"

#include "base/maths.h"

enum { MAX_LAYERS = 256, MAX_BURST_STYLES = 1024 };
#define DEFAULT_SHAKE_MS 300

typedef struct {
    Name name;
    BurstStyle style;
} NamedBurst;

typedef struct {
    ARRAY(NamedBurst) bursts;
    ARRAY(Place) sprite_places; // where each of the rules' sprites was last declared
    AssetId music;
    double music_volume;
} Declared;

static Declared *declared_by(lua_State *L) {
    return api_state(script_of(L), &api_scenery);
}

static bool has_field(lua_State *L, int table, const char *name) {
    bool has = api_push_option(L, table, name);
    lua_pop(L, has);
    return has;
}

// Sprites.

static Sprite *sprite_for(lua_State *L, Rules *rules, AssetId image) {
    for (size_t i = 0; i < rules->sprites.count; i++)
        if (rules->sprites.items[i].image == image)
            return &rules->sprites.items[i];
    Sprite *sprite = API_PUSH(L, &rules->sprites);
    *sprite = sprite_of(image);
    *API_PUSH(L, &declared_by(L)->sprite_places) = (Place){0};
    return sprite;
}

static int l_sprite(lua_State *L) {
    api_at_most(L, 2);
    Rules *rules = &api_declaring(L, "sprite")->rules;
    AssetId image = api_asset(L, 1, ASSET_IMAGE, "the picture");
    api_check_type(L, 2, LUA_TTABLE, "the fields");
    Sprite *sprite = sprite_for(L, rules, image);
    api_read_fields(L, 2, &SPRITE_FIELDS, sprite, NULL);
    declared_by(L)->sprite_places.items[sprite - rules->sprites.items] = api_place(L);
    return 0;
}

// In a large frame, part of a pixel does not show.
static bool is_clean(double length) {
    enum { LARGE = 100 };
    return length >= LARGE || (length >= 1 && length == floor(length));
}

// A picture that takes the place of a base's or a library's needs only the same shape.
static bool is_own_declaration(lua_State *L, Place place) {
    const ScriptFile *file = &core_of(L)->files.items[place.file];
    return file->game == 0 && !string_starts_with(file->label, "lib/");
}

// A sheet that does not divide evenly has gaps, or another number of frames.
static void check_sheets(lua_State *L) {
    const ScriptHost *host = script_of(L)->host;
    const Rules *rules = &script_of(L)->rules;
    for (size_t i = 0; i < rules->sprites.count; i++) {
        const Sprite *sprite = &rules->sprites.items[i];
        Vector sheet = host->image_size(host->context, sprite->image);
        Vector frame = sprite_frame_size(sprite, sheet);
        Place place = declared_by(L)->sprite_places.items[i];
        if (sheet.x > 0 && !(is_clean(frame.x) && is_clean(frame.y)) &&
            is_own_declaration(L, place))
            api_error_at(L, place,
                         "%s is %g x %g, so each frame would be %g x %g pixels; check frames and "
                         "columns, and give spacing and margin if the frames are apart",
                         host->asset_name(host->context, sprite->image), sheet.x, sheet.y, frame.x,
                         frame.y);
    }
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
    bool has_y = has_field(L, 2, "y"), has_bottom = has_field(L, 2, "bottom");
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

// Bursts and the shake.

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

static int l_burst(lua_State *L) {
    if (lua_istable(L, 2))
        return declare_burst(L);
    World *world = api_playing(L, "burst");
    const Declared *declared = declared_by(L);
    size_t index = API_FIND(L, &declared->bursts, api_string(L, 1, "the name"), "burst");
    api_at_most(L, lua_isuserdata(L, 2) ? 2 : 3);
    Vector from = check_position(L, 2);
    world->scenery.bursts[world->scenery.burst_count++ % MAX_BURSTS] =
        (Burst){declared->bursts.items[index].style, from, world->now, world->pipes.scroll};
    return 0;
}

static int l_shake(lua_State *L) {
    api_at_most(L, 2);
    World *world = api_playing(L, "shake");
    double ms = lua_isnoneornil(L, 2) ? DEFAULT_SHAKE_MS : api_number(L, 2, "the time");
    world->scenery.shake_pixels = api_number(L, 1, "the distance");
    world->scenery.shake_from = world->now;
    world->scenery.shake_until = world->now + rules_ticks(world->rules, ms);
    return 0;
}

// Sound.

static double check_volume(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? 1 : clamp(api_number(L, index, "the volume"), 0, 1);
}

static int l_sound(lua_State *L) {
    api_at_most(L, 2);
    api_playing(L, "sound");
    AssetId sound = api_asset(L, 1, ASSET_SOUND, "the sound");
    api_effect(L, (Effect){EFFECT_SOUND, sound, .volume = check_volume(L, 2)});
    return 0;
}

static int l_music(lua_State *L) {
    api_at_most(L, 2);
    AssetId music = lua_toboolean(L, 1) ? api_asset(L, 1, ASSET_SOUND, "the music") : 0;
    double volume = check_volume(L, 2);
    if (script_of(L)->loading) {
        declared_by(L)->music = music;
        declared_by(L)->music_volume = volume;
    } else {
        Scenery *scenery = &api_playing(L, "music")->scenery;
        scenery->music = music;
        scenery->music_volume = volume;
        scenery->music_changed = true;
    }
    return 0;
}

static void play_declared_music(lua_State *L) {
    Scenery *scenery = &script_of(L)->world->scenery;
    if (scenery->music_changed)
        return;
    scenery->music = declared_by(L)->music;
    scenery->music_volume = declared_by(L)->music_volume;
}

static const luaL_Reg FUNCTIONS[] = {
    {"sprite", l_sprite}, {"layer", l_layer}, {"burst", l_burst}, {"shake", l_shake},
    {"sound", l_sound},   {"music", l_music}, {NULL, NULL},
};

const ApiModule api_scenery = {
    .functions = FUNCTIONS,
    .state_size = sizeof(Declared),
    .check = check_sheets,
    .reset = play_declared_music,
    .resume = play_declared_music,
};
