// draw.*: shapes, text and pictures, added to the list that a `draw` or `backdrop` handler is
// given.
#include "script/bind/api.h"

#include "base/maths.h"
#include "draw/transform.h"
#include "draw/ui/wrap.h"
#include "script/bind/animations.h"

#include <math.h>

// The list is outside the game's arena, so it has limits of its own.
enum { MAX_COMMANDS = 500000, MAX_POINTS = 1000000, MAX_TEXT_BYTES = 1000000 };
enum { MAX_ONE_TEXT_BYTES = 10000 };
#define FAR 1e6

// Every option of every call; each call's table of fields picks those that it takes.
typedef struct {
    Color color, bottom_color, outline;
    double opacity, thickness, radius, size;
    double x, y, width, height, scale, angle, frame, slice, corner;
    AssetId own_font;
    uint8_t font, align;
    bool world, additive, flip_x, flip_y;
} Style;

static const Style DEFAULTS = {.color = COLOR_WHITE, .opacity = 1, .size = 20, .scale = 1};

static const char *const FONTS[] = {"plain", "bold", "display", "mono", NULL};
static const Field FACE = FIELD(Style, font, FIELD_CHOICE_OF(FONTS));
static const char *const ALIGNMENTS[] = {"left", "centre", "right", NULL};

#define COLOR(member) FIELD(Style, member, .type = FIELD_COLOR)
#define FLAG(member) FIELD(Style, member, .type = FIELD_FLAG)
#define NUMBER(member) FIELD(Style, member, .type = FIELD_NUMBER)
#define LENGTH(member) FIELD(Style, member, .max = FAR)
#define COMMON COLOR(color), NUMBER(opacity), FLAG(world), FLAG(additive)

static const Field SHAPE[] = {COMMON, LENGTH(thickness)};
static const Field RECT[] = {COMMON, LENGTH(thickness), LENGTH(radius), COLOR(bottom_color)};
static const Field TEXT[] = {
    COMMON,
    FIELD(Style, size, .max = 1000),
    FIELD(Style, align, FIELD_CHOICE_OF(ALIGNMENTS)),
    COLOR(outline),
    LENGTH(width),
};
static const Field IMAGE[] = {
    COMMON,        LENGTH(width), LENGTH(height), LENGTH(scale), NUMBER(angle),
    LENGTH(frame), FLAG(flip_x),  FLAG(flip_y),   LENGTH(slice), LENGTH(corner),
};
static const Field GROUP[] = {NUMBER(opacity), FLAG(world),   FLAG(additive), NUMBER(x),
                              NUMBER(y),       NUMBER(angle), LENGTH(scale)};

static const FieldTable SHAPE_FIELDS = FIELD_TABLE("a shape's style", SHAPE);
static const FieldTable RECT_FIELDS = FIELD_TABLE("a rectangle's style", RECT);
static const FieldTable TEXT_FIELDS = FIELD_TABLE("a text's style", TEXT);
static const FieldTable IMAGE_FIELDS = FIELD_TABLE("a picture's style", IMAGE);
static const FieldTable GROUP_FIELDS = FIELD_TABLE("a group's style", GROUP);

// It lasts for one frame, since the arena is restored after drawing.
typedef struct {
    const DrawList *in_world; // the list whose positions are now the world's, if any
    bool group_in_world;
    size_t first; // of the commands that the present call adds
    Points given;
    ARRAY(Point) points;
} Pen;

static Script *drawing(lua_State *L) {
    Script *script = script_of(L);
    if (!script->canvas)
        api_error(
            L, "draw works only in a draw or backdrop handler: on(\"draw\", function() ... end)");
    return script;
}

static void check_room(lua_State *L, size_t used, int limit, const char *things) {
    if (used > (size_t)limit)
        api_error(L, "one frame can draw %d %s", limit, things);
}

// The names that no table of fields can read.
static const char *const *others_of(const FieldTable *fields) {
    static const char *const OF_IMAGE[] = {"source", "animation", NULL};
    static const char *const OF_TEXT[] = {"font", NULL};
    return fields == &IMAGE_FIELDS ? OF_IMAGE : fields == &TEXT_FIELDS ? OF_TEXT : NULL;
}

static void read_font(lua_State *L, Style *style) {
    if (strchr(api_string(L, -1, "font"), '.'))
        style->own_font = api_asset(L, -1, ASSET_FONT, "font");
    else
        api_set_field(L, &FACE, style, lua_gettop(L));
    lua_pop(L, 1);
}

static Style check_style(lua_State *L, int index, const FieldTable *fields) {
    Style style = DEFAULTS;
    if (lua_type(L, index) == LUA_TSTRING)
        style.color = api_color(L, index, "the colour");
    else
        api_read_fields(L, index, fields, &style, others_of(fields));
    if (fields == &TEXT_FIELDS && lua_istable(L, index) && api_push_option(L, index, "font"))
        read_font(L, &style);
    if (style.opacity < 1) {
        style.color = color_faded(style.color, (float)style.opacity);
        style.bottom_color = color_faded(style.bottom_color, (float)style.opacity);
        style.outline = color_faded(style.outline, (float)style.opacity);
    }
    return style;
}

// The list to draw in, with the view that the style asks for.
static DrawList *canvas_for(lua_State *L, const Style *style) {
    Script *script = drawing(L);
    Pen *pen = api_state(script, draw);
    DrawList *list = script->canvas;
    check_room(L, list->commands.count + 1, MAX_COMMANDS, "shapes");
    bool world = style->world || pen->group_in_world;
    if (world != (pen->in_world == list)) {
        const Shot *shot = script->shot;
        draw_view(list, world ? scene_world_view(script->world, shot) : shot->view);
        pen->in_world = world ? list : NULL;
    }
    pen->first = list->commands.count;
    return list;
}

// Call it after drawing in the list that canvas_for gave.
static void blend(lua_State *L, const Style *style) {
    if (style->additive) {
        const Pen *pen = api_state(script_of(L), draw);
        draw_list_blend(script_of(L)->canvas, pen->first, 1, true);
    }
}

static Point point_of(Vector vector) {
    return (Point){(float)vector.x, (float)vector.y};
}

// Shapes.

static int l_rect(lua_State *L) {
    api_at_most(L, 5);
    Point at = point_of(api_point(L, 1));
    float width = (float)api_number(L, 3, "the width");
    float height = (float)api_number(L, 4, "the height");
    Style style = check_style(L, 5, &RECT_FIELDS);
    Rect area = {at.x + fminf(width, 0), at.y + fminf(height, 0), fabsf(width), fabsf(height)};
    Color bottom = style.bottom_color ? style.bottom_color : style.color;
    draw_shape(canvas_for(L, &style),
               (RectShape){area, style.color, bottom, (float)style.radius, (float)style.thickness});
    blend(L, &style);
    return 0;
}

static int l_circle(lua_State *L) {
    api_at_most(L, 4);
    Point at = point_of(api_point(L, 1));
    float radius = (float)greater(api_number(L, 3, "the radius"), 0);
    Style style = check_style(L, 4, &SHAPE_FIELDS);
    Rect area = {at.x - radius, at.y - radius, 2 * radius, 2 * radius};
    draw_outline(canvas_for(L, &style), area, radius, (float)style.thickness, style.color);
    blend(L, &style);
    return 0;
}

static Pen *check_points(lua_State *L, int table) {
    Script *script = drawing(L);
    Pen *pen = api_state(script, draw);
    api_read_points(L, table, &pen->given, MAX_POINTS);
    check_room(L, script->canvas->points.count + pen->given.count, MAX_POINTS, "points");
    pen->points.count = 0;
    for (size_t i = 0; i < pen->given.count; i++)
        *API_PUSH(L, &pen->points) = point_of(pen->given.items[i]);
    return pen;
}

static int l_line(lua_State *L) {
    api_at_most(L, 2);
    const Pen *pen = check_points(L, 1);
    Style style = check_style(L, 2, &SHAPE_FIELDS);
    if (pen->points.count == 0)
        return 0;
    draw_line(canvas_for(L, &style), pen->points.items, pen->points.count,
              style.thickness > 0 ? (float)style.thickness : 2, style.color);
    blend(L, &style);
    return 0;
}

static int l_polygon(lua_State *L) {
    api_at_most(L, 2);
    Pen *pen = check_points(L, 1);
    Style style = check_style(L, 2, &SHAPE_FIELDS);
    if (pen->points.count < 3)
        return 0;
    DrawList *list = canvas_for(L, &style);
    if (style.thickness > 0) {
        Point first = pen->points.items[0];
        *API_PUSH(L, &pen->points) = first;
        draw_line(list, pen->points.items, pen->points.count, (float)style.thickness, style.color);
    } else {
        draw_polygon(list, pen->points.items, pen->points.count, style.color);
    }
    blend(L, &style);
    return 0;
}

// Text.

static const char *check_text(lua_State *L, int index) {
    if (lua_type(L, index) == LUA_TNUMBER)
        return lua_tostring(L, index);
    const char *text = api_string(L, index, "the text");
    if (lua_rawlen(L, index) > MAX_ONE_TEXT_BYTES)
        api_error(L, "the text is longer than the limit of %d bytes", MAX_ONE_TEXT_BYTES);
    check_room(L, drawing(L)->canvas->strings.length + lua_rawlen(L, index), MAX_TEXT_BYTES,
               "bytes of text");
    return text;
}

static TextStyle text_style(const Style *style) {
    return (TextStyle){(float)style->size, style->font,    style->align,
                       style->color,       style->outline, style->own_font};
}

static TextLine next_line(lua_State *L, const char **rest, const Style *style) {
    const Metrics *metrics = drawing(L)->shot->metrics;
    float width = style->width > 0 ? (float)style->width : INFINITY;
    return wrap_line(rest, metrics, text_style(style), width);
}

static int l_text(lua_State *L) {
    api_at_most(L, 4);
    const char *rest = check_text(L, 1);
    Point at = point_of(api_point(L, 2));
    Style style = check_style(L, 4, &TEXT_FIELDS);
    for (TextLine line = {0}; rest && style.size > 0;) {
        bool leftward = wrap_runs_leftward(line, rest);
        line = next_line(L, &rest, &style);
        line.leftward = leftward;
        draw_text_line(canvas_for(L, &style), line.text, line.length, at, text_style(&style),
                       leftward);
        blend(L, &style);
        at.y += LINE_SPACING * (float)style.size;
    }
    return 0;
}

static int l_measure(lua_State *L) {
    api_at_most(L, 2);
    const Metrics *metrics = drawing(L)->shot->metrics;
    const char *rest = check_text(L, 1);
    Style style = check_style(L, 2, &TEXT_FIELDS);
    double width = 0, height = 0;
    while (rest && style.size > 0) {
        TextLine line = next_line(L, &rest, &style);
        width = greater(width, metrics->text_width(metrics->context, line.text, line.length,
                                                   text_style(&style)));
        height += LINE_SPACING * style.size;
    }
    lua_pushnumber(L, width);
    lua_pushnumber(L, height);
    return 2;
}

// Pictures.

static Vector drawn_size(const Style *style, const Sprite *sprite, Rect source) {
    Vector own = {source.width, source.height};
    if (sprite->width > 0 && sprite->height > 0)
        own = (Vector){sprite->width, sprite->height};
    double across = style->width / own.x, down = style->height / own.y;
    if (across == 0 || down == 0)
        across = down = across + down > 0 ? across + down : 1;
    return (Vector){own.x * across * style->scale, own.y * down * style->scale};
}

typedef struct {
    float start, length;
} Span;

// One of the three parts of a side: an end, the middle or the other end.
static Span third(float start, float length, float end, int which) {
    end = fminf(end, length / 2);
    if (which == 1)
        return (Span){start + end, length - 2 * end};
    return (Span){which == 0 ? start : start + length - end, end};
}

static Rect ninth(Rect whole, float corner, int column, int row) {
    Span across = third(whole.x, whole.width, corner, column);
    Span down = third(whole.y, whole.height, corner, row);
    return (Rect){across.start, down.start, across.length, down.length};
}

static void draw_sliced(DrawList *list, ImageShape whole, float slice, float corner) {
    for (int i = 0; i < 9; i++) {
        int column = i % 3, row = i / 3;
        ImageShape part = whole;
        part.source = ninth(whole.source, slice, column, row);
        part.area = ninth(whole.area, corner, whole.flip_x ? 2 - column : column,
                          whole.flip_y ? 2 - row : row);
        if (part.source.width * part.source.height > 0 && part.area.width * part.area.height > 0)
            draw_image(list, part);
    }
}

static bool push_image_option(lua_State *L, const char *name) {
    return lua_istable(L, 4) && api_push_option(L, 4, name);
}

// A part of a picture is a sprite of one frame.
static void cut_to_source(lua_State *L, Sprite *sprite, PackedFrame *part) {
    double numbers[4];
    if (!lua_istable(L, -1) || api_list_length(L, lua_gettop(L), "source") != COUNT_OF(numbers))
        api_error(L, "source must be four numbers: { x, y, width, height }");
    for (int i = 0; i < 4; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i + 1);
        numbers[i] = api_number(L, -1, "each part of source");
    }
    const Metrics *metrics = script_of(L)->shot->metrics;
    Point image = metrics->image_size(metrics->context, sprite->image);
    Vector corner = {numbers[0], numbers[1]}, size = {numbers[2], numbers[3]};
    if (lesser(lesser(corner.x, corner.y), lesser(size.x, size.y)) < 0 ||
        (image.x > 0 && (corner.x + size.x > image.x || corner.y + size.y > image.y)))
        api_error(L, "source lies outside %s, which is %g x %g", lua_tostring(L, 1), image.x,
                  image.y);
    *part = (PackedFrame){corner, size, .whole = size};
    *sprite = sprite_of(sprite->image);
    sprite->packed.items = part;
    sprite->packed.count = 1;
}

static int choose_frame(lua_State *L, Sprite *sprite, PackedFrame *part, const Style *style) {
    const Script *script = script_of(L);
    AnimationId animation =
        push_image_option(L, "animation") ? animation_check(L, -1, sprite->image) : 0;
    bool cut = push_image_option(L, "source");
    if ((animation != 0) + cut + (style->frame > 0) > 1)
        api_error(L, "a picture takes one of frame, animation and source");
    if (cut) {
        cut_to_source(L, sprite, part);
        return 0;
    }
    double seconds = scene_time(script->world, script->shot) / script->rules.tick_rate;
    return scene_sprite_index(sprite, style->frame, animation, seconds);
}

static int l_image(lua_State *L) {
    api_at_most(L, 4);
    const Script *script = drawing(L);
    Sprite sprite = scene_sprite(&script->rules, api_asset(L, 1, ASSET_IMAGE, "the picture"));
    Point at = point_of(api_point(L, 2));
    Style style = check_style(L, 4, &IMAGE_FIELDS);
    if (style.slice > 0 && style.angle != 0)
        api_error(L, "a picture with a slice cannot be turned");
    if (style.corner > 0 && style.slice == 0)
        api_refuse_idle(L, "corner is for a picture with a slice");
    PackedFrame part;
    lua_settop(L, 4);
    int frame = choose_frame(L, &sprite, &part, &style);
    Rect source = scene_sprite_source(&sprite, script->shot->metrics, frame);
    if (source.width <= 0 || source.height <= 0)
        return 0;
    Vector size = drawn_size(&style, &sprite, source);
    Rect area = {at.x - (float)size.x / 2, at.y - (float)size.y / 2, (float)size.x, (float)size.y};
    float angle = (float)fmod(style.angle, 2 * PI);
    ImageShape shape = {sprite.image,          source, area, angle, style.color, style.flip_x,
                        .flip_y = style.flip_y};
    if (style.slice > 0)
        draw_sliced(canvas_for(L, &style), shape, (float)style.slice,
                    (float)((style.corner > 0 ? style.corner : style.slice) * style.scale));
    else
        draw_image(canvas_for(L, &style), scene_sprite_trim(&sprite, frame, shape));
    blend(L, &style);
    return 0;
}

static int l_position(lua_State *L) {
    api_at_most(L, 1);
    Point at = scene_body_position(api_check_body(L, 1), drawing(L)->shot);
    lua_pushnumber(L, at.x);
    lua_pushnumber(L, at.y);
    return 2;
}

// Groups.

static void transform_since(lua_State *L, DrawList *list, size_t first, Transform transform) {
    for (size_t i = first; i < list->commands.count; i++) {
        check_room(L, list->points.count, MAX_POINTS, "points");
        transform_command(list, &list->commands.items[i], transform);
    }
}

static int l_group(lua_State *L) {
    api_at_most(L, 2);
    Script *script = drawing(L);
    Pen *pen = api_state(script, draw);
    api_check_type(L, 1, LUA_TTABLE, "the group's style");
    api_check_type(L, 2, LUA_TFUNCTION, "what the group draws");
    Style style = check_style(L, 1, &GROUP_FIELDS);
    size_t first = script->canvas->commands.count;
    bool was_in_world = pen->group_in_world;
    pen->group_in_world |= style.world;
    lua_pushvalue(L, 2);
    lua_call(L, 0, 0);
    pen->group_in_world = was_in_world;
    transform_since(L, script->canvas, first,
                    (Transform){{(float)style.x, (float)style.y},
                                (float)fmod(style.angle, 2 * PI),
                                (float)style.scale});
    draw_list_blend(script->canvas, first, (float)style.opacity, style.additive);
    return 0;
}

static const luaL_Reg MEMBERS[] = {
    {"rect", l_rect},   {"circle", l_circle},   {"line", l_line},   {"polygon", l_polygon},
    {"text", l_text},   {"measure", l_measure}, {"image", l_image}, {"position", l_position},
    {"group", l_group}, {NULL, NULL},
};

static void open_draw(lua_State *L) {
    api_open_namespace(L, "draw", MEMBERS);
}

const ApiModule api_draw = {.state_size = sizeof(Pen), .open = open_draw};
