// sound and music. Each only notes what happened: the work is left to whoever listens.
#include "script/vm/stack.h"

#include "base/maths.h"

typedef struct {
    double volume, pitch, pan, fade_ms;
} Options;

static const Field SOUND[] = {
    FIELD(Options, volume, .type = FIELD_NUMBER),
    FIELD(Options, pitch, .min = 0.125, .max = 8),
    FIELD(Options, pan, .type = FIELD_NUMBER),
};
static const Field MUSIC[] = {
    FIELD(Options, volume, .type = FIELD_NUMBER),
    FIELD(Options, fade_ms, .max = 1e6),
};

static const FieldTable SOUND_FIELDS = FIELD_TABLE("a sound", SOUND);
static const FieldTable MUSIC_FIELDS = FIELD_TABLE("music", MUSIC);

// The music that the script starts with.
typedef struct {
    Tune track;
    double fade_ms;
} Declared;

// A number alone is the volume.
static Options check_options(lua_State *L, int index, const FieldTable *fields) {
    Options options = {.volume = 1, .pitch = 1};
    if (lua_istable(L, index))
        api_read_fields(L, index, fields, &options, NULL);
    else if (!lua_isnoneornil(L, index))
        options.volume = api_number(L, index, "the volume");
    options.volume = clamp(options.volume, 0, 1);
    options.pan = clamp(options.pan, -1, 1);
    return options;
}

static int l_sound(lua_State *L) {
    api_at_most(L, 2);
    api_playing(L, "sound");
    AssetId sound = api_asset(L, 1, ASSET_SOUND, "the sound");
    Options options = check_options(L, 2, &SOUND_FIELDS);
    api_effect(
        L, (Effect){EFFECT_SOUND, sound, .voicing = {options.volume, options.pitch, options.pan}});
    return 0;
}

static void fade_to(World *world, Tune track, double ms) {
    scenery_fade_music(&world->scenery, track, world->now, rules_ticks(world->rules, ms));
}

static int l_music(lua_State *L) {
    api_at_most(L, 2);
    AssetId music = lua_toboolean(L, 1) ? api_asset(L, 1, ASSET_SOUND, "the music") : 0;
    Options options = check_options(L, 2, &MUSIC_FIELDS);
    Tune track = {music, music ? options.volume : 0};
    if (script_of(L)->loading) {
        *(Declared *)api_state(script_of(L), sound) = (Declared){track, options.fade_ms};
    } else {
        World *world = api_playing(L, "music");
        fade_to(world, track, options.fade_ms);
        world->scenery.music_changed = true;
    }
    return 0;
}

static void play_declared_music(lua_State *L) {
    const Script *script = script_of(L);
    const Declared *declared = api_state(script, sound);
    if (!script->world->scenery.music_changed)
        fade_to(script->world, declared->track, declared->fade_ms);
}

static const luaL_Reg FUNCTIONS[] = {{"sound", l_sound}, {"music", l_music}, {NULL, NULL}};

const ApiModule api_sound = {
    .functions = FUNCTIONS,
    .state_size = sizeof(Declared),
    .reset = play_declared_music,
    .resume = play_declared_music,
};
