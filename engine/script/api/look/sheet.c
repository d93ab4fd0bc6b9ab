#include "script/api/look/sheet.h"

#include "script/bind/json.h"

enum { MAX_ANIMATIONS = 1024, LARGEST_NUMBER = 1000000, DEFAULT_FRAME_MS = 100 };

Animation *sheet_animation(lua_State *L, Sprite *sprite, const Name *name) {
    AnimationId id = animation_id(name->text);
    size_t index = hash_index_find(&sprite->animations.index, id);
    if (index != NOT_FOUND)
        return &sprite->animations.items[index];
    if (sprite->animations.count == MAX_ANIMATIONS)
        api_error(L, "a sprite can have %d animations", MAX_ANIMATIONS);
    Animation *animation = API_PUSH_INDEXED(L, &sprite->animations, id);
    *animation = (Animation){.name = *name, .id = id};
    return animation;
}

void sheet_add_step(lua_State *L, Animation *animation, int frame, double ms) {
    size_t count = animation->steps.count;
    double from_ms = count ? animation->steps.items[count - 1].until_ms : 0;
    *API_PUSH(L, &animation->steps) = (AnimationStep){frame, from_ms + ms};
}

// Aseprite's JSON.

// One frame or tag, which is a table on the stack.
typedef struct {
    lua_State *L;
    int table;
    const char *label; // such as "hero.json: frame 3"
} Entry;

// Pushes the value, or nil if there is no table to hold it.
static int push_member(lua_State *L, int table, const char *name) {
    if (lua_istable(L, table))
        return lua_getfield(L, table, name);
    lua_pushnil(L);
    return LUA_TNIL;
}

// Aseprite writes a few of its numbers as text.
static double number_in(Entry entry, int table, const char *name, double least) {
    int is_number = false;
    push_member(entry.L, table, name);
    double number = lua_tonumberx(entry.L, -1, &is_number);
    if (!is_number || !(number >= least && number <= LARGEST_NUMBER))
        api_error(entry.L, "%s: \"%s\" must be a number from %g to %d", entry.label, name, least,
                  LARGEST_NUMBER);
    return number;
}

static bool has(Entry entry, const char *name) {
    return push_member(entry.L, entry.table, name) != LUA_TNIL && lua_toboolean(entry.L, -1);
}

static Vector pair_in(Entry entry, const char *part, const char *x, const char *y, double least) {
    if (push_member(entry.L, entry.table, part) != LUA_TTABLE)
        api_error(entry.L, "%s has no \"%s\"", entry.label, part);
    int table = lua_gettop(entry.L);
    double across = number_in(entry, table, x, least);
    return (Vector){across, number_in(entry, table, y, least)};
}

static void read_frame(Entry entry, Sprite *sprite) {
    PackedFrame frame = {.corner = pair_in(entry, "frame", "x", "y", 0), .ms = DEFAULT_FRAME_MS};
    frame.whole = frame.size = pair_in(entry, "frame", "w", "h", 0);
    if (has(entry, "rotated"))
        api_error(entry.L, "%s is rotated; export the sheet without rotation", entry.label);
    if (has(entry, "spriteSourceSize"))
        frame.offset = pair_in(entry, "spriteSourceSize", "x", "y", -LARGEST_NUMBER);
    if (has(entry, "spriteSourceSize") && has(entry, "sourceSize")) {
        // Inner padding is counted in the frame, but not in the size of what it holds.
        Vector held = pair_in(entry, "spriteSourceSize", "w", "h", 0);
        frame.offset.x -= (frame.size.x - held.x) / 2;
        frame.offset.y -= (frame.size.y - held.y) / 2;
        frame.whole = pair_in(entry, "sourceSize", "w", "h", 1);
    }
    if (frame.whole.x < 1 || frame.whole.y < 1)
        api_error(entry.L, "%s has no size", entry.label);
    if (has(entry, "duration"))
        frame.ms = number_in(entry, entry.table, "duration", 1);
    sheet_add_step(entry.L, &sprite->all, (int)sprite->packed.count, frame.ms);
    *API_PUSH(entry.L, &sprite->packed) = frame;
}

static const char *text_in(Entry entry, const char *name, const char *otherwise) {
    return push_member(entry.L, entry.table, name) == LUA_TSTRING ? lua_tostring(entry.L, -1)
                                                                  : otherwise;
}

// In Aseprite each way of a ping-pong counts as a repeat, and the frame at a turn shows once.
static void add_passes(lua_State *L, const Sprite *sprite, Animation *animation, int from, int to,
                       int passes) {
    int frame = from, step = to > from ? 1 : -1;
    sheet_add_step(L, animation, frame, sprite->packed.items[frame].ms);
    for (int pass = 0; pass < passes && animation->steps.count < (size_t)2 * MAX_FRAMES;
         pass++, step = -step)
        while (frame != (pass % 2 ? from : to)) {
            frame += step;
            sheet_add_step(L, animation, frame, sprite->packed.items[frame].ms);
        }
}

static void read_tag(Entry entry, Sprite *sprite) {
    Name name = name_of(text_in(entry, "name", ""));
    int from = (int)number_in(entry, entry.table, "from", 0);
    int to = (int)number_in(entry, entry.table, "to", from);
    if (to >= (int)sprite->packed.count)
        api_error(entry.L, "%s, '%s', ends at frame %d of %zu; export it without Ignore Empty",
                  entry.label, name.text, to + 1, sprite->packed.count);
    const char *direction = text_in(entry, "direction", "forward");
    bool back = strstr(direction, "reverse"), bounces = strstr(direction, "pingpong") && to > from;
    int repeats = has(entry, "repeat") ? (int)number_in(entry, entry.table, "repeat", 0) : 0;
    Animation *animation = sheet_animation(entry.L, sprite, &name);
    if (animation->steps.count > 0)
        return; // Aseprite too finds the first of two tags with one name
    int passes = !bounces ? 1 : repeats ? repeats : 2;
    add_passes(entry.L, sprite, animation, back ? to : from, back ? from : to, passes);
    animation->steps.count -= bounces && !repeats; // the last is the first again
    animation->repeats = bounces && repeats ? 1 : repeats;
}

// The list is on top of the stack.
static void read_each(lua_State *L, Sprite *sprite, const char *file, const char *noun,
                      void (*read)(Entry entry, Sprite *sprite)) {
    enum { ROOM = 40 };
    int list = lua_gettop(L), count = lua_istable(L, list) ? (int)lua_rawlen(L, list) : 0;
    if (count > MAX_FRAMES)
        api_error(L, "%s: more than the limit of %d %ss", file, MAX_FRAMES, noun);
    luaL_checkstack(L, ROOM, NULL);
    for (int i = 1; i <= count; i++, lua_settop(L, list)) {
        lua_rawgeti(L, list, i);
        read((Entry){L, list + 1, lua_pushfstring(L, "%s: %s %d", file, noun, i)}, sprite);
    }
}

void sheet_read_aseprite(lua_State *L, Sprite *sprite, const SourceText *file) {
    const char *text = string_skip_bom(file->text);
    json_push_decoded(L, text, file->length - (size_t)(text - file->text), JSON_KEYS_IN_ORDER,
                      file->label);
    int root = lua_gettop(L);
    sprite->packed.count = sprite->all.steps.count = sprite->animations.count = 0;
    push_member(L, root, "frames");
    read_each(L, sprite, file->label, "frame", read_frame);
    if (sprite->packed.count == 0)
        api_error(L, "%s has no \"frames\"; use Aseprite's Export Sprite Sheet, with JSON Data",
                  file->label);
    push_member(L, root, "meta");
    push_member(L, -1, "frameTags");
    read_each(L, sprite, file->label, "tag", read_tag);
    sprite->frames = (double)sprite->packed.count;
    sprite->width = sprite->packed.items[0].whole.x;
    sprite->height = sprite->packed.items[0].whole.y;
    lua_settop(L, root - 1);
}
