// map and camera.
#include "script/api/world/bodies.h"
#include "sim/markers.h"

enum { MAX_MAPS = 1000, USUAL_TILE_SIZE = 20 };

#define PLAIN_TILE_COLOR ((Color)0x8A94A6FF)

static const HandleType MAP;

static Layout *layout_of(lua_State *L) {
    return &script_of(L)->rules.layout;
}

static void push_map(lua_State *L, const Map *map) {
    handle_push(L, &MAP, handle_id_for(map->name.text));
}

static const Map *check_map(lua_State *L, int index) {
    int64_t id = handle_check(L, index, &MAP);
    const Layout *layout = layout_of(L);
    for (size_t i = 0; i < layout->maps.count; i++)
        if (handle_id_for(layout->maps.items[i].name.text) == id)
            return &layout->maps.items[i];
    api_error(L, "this map is no longer in the script");
}

// Declaring.

static uint32_t check_symbol(lua_State *L, int key) {
    const char *text = lua_type(L, key) == LUA_TSTRING ? lua_tostring(L, key) : "";
    uint32_t symbol = *text ? utf8_next(&text) : 0;
    if (symbol == 0 || *text)
        api_error(L, "each key of a legend is one character, as in [\"#\"] = { color = \"#a55\" }");
    return symbol;
}

static Tile check_tile(lua_State *L, int key, int value) {
    static const char *const OTHERS[] = {"solid", NULL};
    Tile tile = EMPTY_TILE;
    tile.symbol = check_symbol(L, key);
    if (!lua_istable(L, value)) {
        tile.kind = api_check_kind(L, value, "body or kind above this map")->declared.kind;
        return tile;
    }
    tile.color = lua_getfield(L, value, "sprite") == LUA_TNIL ? PLAIN_TILE_COLOR : COLOR_WHITE;
    bool is_given = lua_getfield(L, value, "solid") != LUA_TNIL;
    tile.solid = is_given ? api_solidity(L, lua_gettop(L)) : SOLID_ALL_ROUND;
    lua_pop(L, 2);
    api_read_fields(L, value, &TILE_FIELDS, &tile, OTHERS);
    if (tile.frame > 0 && !tile.sprite)
        api_error(L, "a tile with a frame needs a sprite");
    return tile;
}

static void read_legend(lua_State *L, Map *map, int options) {
    *API_PUSH(L, &map->legend) = EMPTY_TILE;
    if (lua_getfield(L, options, "legend") == LUA_TNIL) {
        *API_PUSH(L, &map->legend) =
            (Tile){'#', SOLID_ALL_ROUND, .color = PLAIN_TILE_COLOR, .kind = NOT_FOUND};
        return;
    }
    int legend = lua_gettop(L);
    api_check_type(L, legend, LUA_TTABLE, "legend");
    for (lua_pushnil(L); api_next(L, legend); lua_pop(L, 1)) {
        if (map->legend.count == MAX_LEGEND)
            api_error(L, "a legend can have %d characters", MAX_LEGEND - 1);
        Tile tile = check_tile(L, legend + 1, legend + 2);
        *API_PUSH(L, &map->legend) = tile;
    }
}

// Lua reads every kind of line end as one newline.
static bool source_holds(const char *source, const char *text) {
    for (; *text; source++, text++) {
        source += source[0] == '\r' && source[1] == '\n';
        if ((*source == '\r' ? '\n' : *source) != *text)
            return false;
    }
    return *source == ']';
}

// Finds a line of text that is written out between [[ and ]], or else gives the line of the call.
static Place place_of_line(lua_State *L, const char *text, int line) {
    Place call = api_place(L), place = {call.file, 1};
    for (const char *at = api_source_text(L, call.file); *at; at++) {
        place.line += at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
        if (*at != '[')
            continue;
        size_t skipped = at[1] == '\r' && at[2] == '\n' ? 2 : at[1] == '\n' || at[1] == '\r';
        if (source_holds(at + 1 + skipped, text))
            return (Place){call.file, place.line + (skipped > 0) + line - 1};
    }
    return call;
}

static void parse_file(lua_State *L, Map *map, const char *name) {
    SourceText source = api_source(L, SOURCE_DATA, name);
    MapFault fault;
    if (!map_parse(map, script_of(L)->world->arena, string_skip_bom(source.text), &fault))
        api_error_at(L, (Place){source.index, fault.line}, "map '%s': %s", map->name.text,
                     fault.error.text);
}

static void parse_rows(lua_State *L, Map *map, const char *text) {
    MapFault fault;
    if (!map_parse(map, script_of(L)->world->arena, text, &fault))
        api_error_at(L, place_of_line(L, text, fault.line), "map '%s': %s", map->name.text,
                     fault.error.text);
}

static void read_cells(lua_State *L, Map *map, int options) {
    bool has_file = lua_getfield(L, options, "file") != LUA_TNIL;
    bool has_rows = lua_getfield(L, options, "rows") != LUA_TNIL;
    if (has_file == has_rows)
        api_error(L, "a map needs either rows = [[ ... ]] or file = \"name.txt\"");
    if (has_file)
        parse_file(L, map, api_string(L, lua_gettop(L) - 1, "file"));
    else
        parse_rows(L, map, api_string(L, lua_gettop(L), "rows"));
    if (map->markers.count > MAX_BODIES)
        api_error(L, "map '%s': more than the limit of %d bodies", map->name.text, MAX_BODIES);
}

static const Map *declare_map(lua_State *L) {
    static const char *const OTHERS[] = {"rows", "file", "legend", NULL};
    api_declaring(L, "map");
    Layout *layout = layout_of(L);
    Map map = {.name = api_name(L, 1, "the name"), .tile_size = USUAL_TILE_SIZE};
    api_check_type(L, 2, LUA_TTABLE, "the fields");
    api_read_fields(L, 2, &MAP_FIELDS, &map, OTHERS);
    read_legend(L, &map, 2);
    read_cells(L, &map, 2);
    size_t index = FIND_NAMED(&layout->maps, map.name.text);
    if (index == NOT_FOUND && layout->maps.count == MAX_MAPS)
        api_error(L, "a game can have %d maps", MAX_MAPS);
    Map *kept = index == NOT_FOUND ? API_PUSH(L, &layout->maps) : &layout->maps.items[index];
    if (index != NOT_FOUND)
        map_release(kept, script_of(L)->world->arena);
    *kept = map;
    return kept;
}

static const Map *named_map(lua_State *L) {
    const Layout *layout = layout_of(L);
    return &layout->maps.items[API_FIND(L, &layout->maps, api_string(L, 1, "the name"), "map")];
}

// A map with no name goes by its number.
static void supply_name(lua_State *L) {
    if (lua_isnil(L, 1))
        lua_remove(L, 1);
    api_at_most(L, 1);
    lua_pushfstring(L, "map %d", (int)layout_of(L)->maps.count + 1);
    lua_insert(L, 1);
}

static int l_map(lua_State *L) {
    api_at_most(L, 2);
    if (lua_istable(L, 1) || (lua_isnil(L, 1) && lua_istable(L, 2)))
        supply_name(L);
    int arguments = lua_gettop(L);
    const Map *map = arguments == 0   ? layout_map(api_playing(L, "map()"))
                     : arguments == 1 ? named_map(L)
                                      : declare_map(L);
    if (map)
        push_map(L, map);
    return map != NULL;
}

// Handles.

static int map_enter(lua_State *L) {
    api_at_most(L, 1);
    World *world = api_playing(L, "enter");
    const Map *map = check_map(L, 1);
    markers_enter_map(world, (size_t)(map - layout_of(L)->maps.items));
    return 0;
}

static int map_tile_at(lua_State *L) {
    api_at_most(L, 3);
    const Map *map = check_map(L, 1);
    double x = api_number(L, 2, "x"), y = api_number(L, 3, "y");
    Box bounds = map_bounds(map);
    CellRange column = map_columns(map, x, x), row = map_rows(map, y, y);
    if (x < bounds.left || y < bounds.top || column.first == column.end || row.first == row.end)
        return 0;
    lua_pushfstring(L, "%U", (long)map_tile(map, column.first, row.first)->symbol);
    return 1;
}

static int map_index(lua_State *L) {
    static const char *const OTHERS[] = {"name", "width", "height", "tile", "enter", NULL};
    const Map *map = check_map(L, 1);
    const Field *field = api_find_field(L, &MAP_FIELDS, 2);
    const char *key = api_string(L, 2, "the name of a field");
    if (field)
        api_push_field(L, field, map);
    else if (string_equal(key, "name"))
        lua_pushstring(L, map->name.text);
    else if (string_equal(key, "width"))
        api_push_whole(L, (double)map->columns * map->tile_size);
    else if (string_equal(key, "height"))
        api_push_whole(L, (double)map->rows * map->tile_size);
    else if (string_equal(key, "tile"))
        lua_pushcfunction(L, map_tile_at);
    else if (string_equal(key, "enter"))
        lua_pushcfunction(L, map_enter);
    else
        api_unknown_field(L, &MAP_FIELDS, 2, OTHERS);
    return 1;
}

static int map_newindex(lua_State *L) {
    api_error(L, "a map cannot be changed; make what changes a body, and mark it in the legend");
}

static const luaL_Reg METAMETHODS[] = {
    {"__index", map_index},
    {"__newindex", map_newindex},
    {NULL, NULL},
};

static const HandleType MAP = {"map", METAMETHODS};

// The camera.

static int declare_camera(lua_State *L) {
    static const char *const OTHERS[] = {"follow", NULL};
    CameraOptions *camera = &api_declaring(L, "camera")->rules.layout.camera;
    api_check_type(L, 1, LUA_TTABLE, "the fields");
    api_read_fields(L, 1, &CAMERA_FIELDS, camera, OTHERS);
    if (lua_getfield(L, 1, "follow") == LUA_TNIL && !camera->follows)
        api_error(L, "camera needs a body to follow, as in camera { follow = \"hero\" }");
    if (lua_isnil(L, -1))
        return 0;
    camera->follows = lua_toboolean(L, -1);
    if (camera->follows)
        camera->kind = api_check_kind(L, lua_gettop(L), "body above the camera")->declared.kind;
    return 0;
}

static int l_camera(lua_State *L) {
    api_at_most(L, 1);
    if (lua_gettop(L) > 0)
        return declare_camera(L);
    const World *world = api_playing(L, "camera()");
    const Shot *shot = script_of(L)->shot;
    Vector corner = camera_position(world, shot ? shot->between : 1);
    lua_pushnumber(L, corner.x);
    lua_pushnumber(L, corner.y);
    return 2;
}

static void open_maps(lua_State *L) {
    layout_of(L)->camera = CAMERA_DEFAULTS;
}

static const luaL_Reg FUNCTIONS[] = {{"map", l_map}, {"camera", l_camera}, {NULL, NULL}};

const ApiModule api_map = {.functions = FUNCTIONS, .open = open_maps};
