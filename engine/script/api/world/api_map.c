// map: declaring one from text, from a size or from Tiled.
#include "script/api/world/maps.h"
#include "script/tiled/tiled.h"
#include "sim/map/map_text.h"

enum { MAX_MAPS = 1000, USUAL_TILE_SIZE = 20 };

#define PLAIN_TILE_COLOR ((Color)0x8A94A6FF)

static Layout *layout_of(lua_State *L) {
    return &script_of(L)->rules.layout;
}

// Text.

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
        api_refuse_idle(L, "a tile with a frame needs a sprite");
    return tile;
}

static void read_legend(lua_State *L, Map *map, int options) {
    *TRACKED_PUSH(api_arena(L), &map->legend) = EMPTY_TILE;
    if (lua_getfield(L, options, "legend") == LUA_TNIL) {
        *TRACKED_PUSH(api_arena(L), &map->legend) =
            (Tile){'#', SOLID_ALL_ROUND, .color = PLAIN_TILE_COLOR, .kind = NOT_FOUND};
        return;
    }
    int legend = lua_gettop(L);
    api_check_type(L, legend, LUA_TTABLE, "legend");
    for (lua_pushnil(L); api_next(L, legend); lua_pop(L, 1)) {
        if (map->legend.count == MAX_LEGEND)
            api_error(L, "a legend can have %d characters", MAX_LEGEND - 1);
        Tile tile = check_tile(L, legend + 1, legend + 2);
        *TRACKED_PUSH(api_arena(L), &map->legend) = tile;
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
    if (!map_parse(map, api_arena(L), string_skip_bom(source.text), &fault))
        api_error_at(L, (Place){source.index, fault.line}, "map '%s': %s", map->name.text,
                     fault.error.text);
}

static void parse_rows(lua_State *L, Map *map, const char *text) {
    MapFault fault;
    if (!map_parse(map, api_arena(L), text, &fault))
        api_error_at(L, place_of_line(L, text, fault.line), "map '%s': %s", map->name.text,
                     fault.error.text);
}

static void make_blank(lua_State *L, Map *map, int options) {
    lua_getfield(L, options, "columns");
    lua_getfield(L, options, "rows");
    double columns = api_number(L, -2, "columns"), rows = api_number(L, -1, "rows");
    if (columns < 1 || rows < 1 || columns != floor(columns) || rows != floor(rows))
        api_error(L, "columns and rows must be whole numbers, from 1");
    if (columns * rows > MAX_MAP_CELLS)
        api_error(L, "map '%s': more than the limit of %d tiles", map->name.text, MAX_MAP_CELLS);
    map->columns = (size_t)columns;
    map->rows = (size_t)rows;
    map_allocate_cells(map, map->layers.items, api_arena(L));
}

static void read_text(lua_State *L, Map *map, int options, const char *file) {
    map->tile_height = map->tile_size;
    *API_PUSH(L, &map->layers) = PLAIN_MAP_LAYER;
    read_legend(L, map, options);
    if (file)
        parse_file(L, map, file);
    else if (lua_getfield(L, options, "rows") == LUA_TNUMBER ||
             api_push_option(L, options, "columns"))
        make_blank(L, map, options);
    else
        parse_rows(L, map, api_string(L, lua_gettop(L), "rows"));
    if (map->markers.count > MAX_BODIES)
        api_error(L, "map '%s': more than the limit of %d bodies", map->name.text, MAX_BODIES);
}

// Any map.

// NULL if the map is not from a file.
static const char *check_source(lua_State *L, int options) {
    const char *file = api_push_option(L, options, "file") ? api_string(L, -1, "file") : NULL;
    if (file ? api_push_option(L, options, "rows") || api_push_option(L, options, "columns")
             : !api_push_option(L, options, "rows"))
        api_error(L, "a map needs either rows = [[ ... ]], file = \"level.tmx\", or a number of "
                     "columns and rows");
    if (file && tiled_is_map_name(file) &&
        (api_push_option(L, options, "legend") || api_push_option(L, options, "tile_size")))
        api_error(L, "a map from Tiled has its own tiles, so it takes no legend or tile_size");
    return file;
}

// Pops its details, or nil.
static const Map *keep(lua_State *L, const Map *map) {
    Layout *layout = layout_of(L);
    size_t index = FIND_NAMED(&layout->maps, map->name.text);
    if (index == NOT_FOUND && layout->maps.count == MAX_MAPS)
        api_error(L, "a game can have %d maps", MAX_MAPS);
    Map *kept = index == NOT_FOUND ? API_PUSH(L, &layout->maps) : &layout->maps.items[index];
    if (index != NOT_FOUND)
        map_release(kept, api_arena(L));
    *kept = *map;
    api_push_all_map_details(L);
    lua_insert(L, -2);
    lua_rawseti(L, -2, kept - layout->maps.items + 1);
    return kept;
}

static const Map *declare_map(lua_State *L) {
    static const char *const OTHERS[] = {"rows", "columns", "file", "legend", NULL};
    api_declaring(L, "map");
    Map map = {.name = api_name(L, 1, "the name"), .tile_size = USUAL_TILE_SIZE};
    map.handle = handle_id_for(map.name.text);
    api_check_type(L, 2, LUA_TTABLE, "the fields");
    api_read_fields(L, 2, &MAP_FIELDS, &map, OTHERS);
    const char *file = check_source(L, 2);
    if (file && tiled_is_map_name(file)) {
        tiled_read(L, &map, file);
        objects_declare_kinds(L, &map);
    } else {
        read_text(L, &map, 2, file);
        lua_pushnil(L);
    }
    return keep(L, &map);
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
        api_push_map(L, map);
    return map != NULL;
}

static void note_usual_background(lua_State *L) {
    *(Color *)api_state(script_of(L), map) = script_of(L)->rules.background;
}

// A background that the game has chosen wins over a map's.
static void finish(lua_State *L) {
    bool chosen = *(Color *)api_state(script_of(L), map) != script_of(L)->rules.background;
    for (size_t i = 0; i < layout_of(L)->maps.count; i++) {
        Map *map = &layout_of(L)->maps.items[i];
        map->background = chosen ? 0 : map->background;
        objects_settle(L, map);
    }
}

static const luaL_Reg FUNCTIONS[] = {{"map", l_map}, {NULL, NULL}};

const ApiModule api_map = {.functions = FUNCTIONS,
                           .state_size = sizeof(Color),
                           .open = note_usual_background,
                           .finish = finish};
