// sprite: how a picture divides into frames, and the animations that they make.
#include "script/api/look/sheet.h"
#include "script/vm/core.h"

#include "base/maths.h"

#include <math.h>

// Where each of the rules' sprites was last declared.
typedef ARRAY(Place) Places;

typedef struct {
    double from, to, fps;
    bool loop;
} AnimationOptions;

static const Field ANIMATION[] = {
    FIELD(AnimationOptions, from, .min = 1, .max = MAX_FRAMES),
    FIELD(AnimationOptions, to, .min = 1, .max = MAX_FRAMES),
    FIELD(AnimationOptions, fps, .min = 0.001, .max = 1000),
    FIELD(AnimationOptions, loop, .type = FIELD_FLAG),
};

static const FieldTable ANIMATION_FIELDS = FIELD_TABLE("an animation", ANIMATION);

static Places *places_of(lua_State *L) {
    return api_state(script_of(L), sprite);
}

// Animations.

// The table is a list of frames as well.
static AnimationOptions check_options(lua_State *L, int table, const Animation *animation) {
    AnimationOptions options = {.loop = animation->repeats == 0};
    for (lua_pushnil(L); api_next(L, table); lua_pop(L, 1)) {
        int key = lua_gettop(L) - 1;
        const Field *field = api_find_field(L, &ANIMATION_FIELDS, key);
        if (field)
            api_set_field(L, field, &options, key + 1);
        else if (!lua_isinteger(L, key))
            api_unknown_field(L, &ANIMATION_FIELDS, key, NULL);
    }
    if ((options.from > 0) != (options.to > 0) || (options.from > 0 && lua_rawlen(L, table) > 0))
        api_error(L, "the animation '%s' takes a list of frames, or both from and to",
                  animation->name.text);
    return options;
}

static void add_frame(lua_State *L, const Sprite *sprite, Animation *animation, double frame) {
    if (frame < 1 || frame > sprite->frames || frame != floor(frame))
        api_error(L, "the animation '%s' has frame %g, but the sprite's frames are 1 to %g",
                  animation->name.text, frame, sprite->frames);
    int index = (int)frame - 1;
    sheet_add_step(L, animation, index,
                   sprite->packed.count ? sprite->packed.items[index].ms
                                        : 1000 / greater(sprite->fps, 0.001));
}

static void read_frames(lua_State *L, const Sprite *sprite, Animation *animation, int table,
                        AnimationOptions options) {
    size_t listed = lua_rawlen(L, table);
    int spanned = options.from > 0 ? (int)fabs(options.to - options.from) + 1 : 0;
    if (listed > 0 || spanned > 0)
        animation->steps.count = 0;
    for (size_t i = 1; i <= listed; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, table, (lua_Integer)i);
        add_frame(L, sprite, animation, api_number(L, -1, "each frame"));
    }
    for (int i = 0; i < spanned; i++)
        add_frame(L, sprite, animation, options.from + (options.to > options.from ? i : -i));
    if (animation->steps.count == 0)
        api_error(L, "the animation '%s' has no frames, and no tag has that name",
                  animation->name.text);
}

static void read_animation(lua_State *L, Sprite *sprite, int key, int table) {
    Name name = api_name(L, key, "the name of an animation");
    api_check_type(L, table, LUA_TTABLE, name.text);
    Animation *animation = sheet_animation(L, sprite, &name);
    AnimationOptions options = check_options(L, table, animation);
    read_frames(L, sprite, animation, table, options);
    for (size_t i = 0; options.fps > 0 && i < animation->steps.count; i++)
        animation->steps.items[i].until_ms = (double)(i + 1) * 1000 / options.fps;
    animation->repeats = options.loop ? 0 : greater(animation->repeats, 1);
}

static void read_animations(lua_State *L, Sprite *sprite, int table) {
    api_check_type(L, table, LUA_TTABLE, "animations");
    for (lua_pushnil(L); api_next(L, table); lua_pop(L, 1))
        read_animation(L, sprite, lua_gettop(L) - 1, lua_gettop(L));
}

// Sprites.

static Sprite *sprite_for(lua_State *L, Rules *rules, AssetId image) {
    const Sprite *known = rules_sprite(rules, image);
    if (known)
        return &rules->sprites.items[known - rules->sprites.items];
    Sprite *sprite = API_PUSH_INDEXED(L, &rules->sprites, image);
    *sprite = sprite_of(image);
    *API_PUSH(L, places_of(L)) = (Place){0};
    return sprite;
}

static void refuse_grid(lua_State *L, int table) {
    static const char *const GRID[] = {"frames", "columns", "margin", "spacing", "fps"};
    for (size_t i = 0; i < COUNT_OF(GRID); i++)
        if (api_push_option(L, table, GRID[i]))
            api_error(L, "a sprite whose frames come from a file takes no %s", GRID[i]);
}

static int l_sprite(lua_State *L) {
    static const char *const OTHERS[] = {"file", "animations", NULL};
    api_at_most(L, 2);
    Rules *rules = &api_declaring(L, "sprite")->rules;
    Sprite *sprite = sprite_for(L, rules, api_asset(L, 1, ASSET_IMAGE, "the picture"));
    api_check_type(L, 2, LUA_TTABLE, "the fields");
    if (api_push_option(L, 2, "file")) {
        SourceText file = api_source(L, SOURCE_DATA, api_string(L, -1, "file"));
        sheet_read_aseprite(L, sprite, &file);
    }
    if (sprite->packed.count)
        refuse_grid(L, 2);
    api_read_fields(L, 2, &SPRITE_FIELDS, sprite, OTHERS);
    if (api_push_option(L, 2, "animations"))
        read_animations(L, sprite, lua_gettop(L));
    places_of(L)->items[sprite - rules->sprites.items] = api_place(L);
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
static void check_grid(lua_State *L, const Sprite *sprite, const char *name, Vector sheet,
                       Place place) {
    Vector frame = sprite_frame_size(sprite, sheet);
    if (!(is_clean(frame.x) && is_clean(frame.y)) && is_own_declaration(L, place))
        api_error_at(L, place,
                     "%s is %g x %g, so each frame would be %g x %g pixels; check frames and "
                     "columns, and give spacing and margin if the frames are apart",
                     name, sheet.x, sheet.y, frame.x, frame.y);
}

static void check_packed(lua_State *L, const Sprite *sprite, const char *name, Vector sheet,
                         Place place) {
    for (size_t i = 0; i < sprite->packed.count; i++) {
        const PackedFrame *frame = &sprite->packed.items[i];
        if (frame->corner.x + frame->size.x > sheet.x || frame->corner.y + frame->size.y > sheet.y)
            api_error_at(L, place,
                         "frame %zu lies outside %s, which is %g x %g; export the "
                         "picture and its JSON together",
                         i + 1, name, sheet.x, sheet.y);
    }
}

static void check_sheets(lua_State *L) {
    const ScriptHost *host = script_of(L)->host;
    const Rules *rules = &script_of(L)->rules;
    for (size_t i = 0; i < rules->sprites.count; i++) {
        const Sprite *sprite = &rules->sprites.items[i];
        Vector sheet = host->image_size(host->context, sprite->image);
        if (sheet.x > 0)
            (sprite->packed.count ? check_packed : check_grid)(
                L, sprite, host->asset_name(host->context, sprite->image), sheet,
                places_of(L)->items[i]);
    }
}

static const luaL_Reg FUNCTIONS[] = {{"sprite", l_sprite}, {NULL, NULL}};

const ApiModule api_sprite = {
    .functions = FUNCTIONS, .state_size = sizeof(Places), .check = check_sheets};
