// What a script can do with a map: read and set its tiles, and ask what Tiled knew of it.
#include "script/api/world/maps.h"
#include "sim/map/map_edits.h"
#include "sim/map/map_text.h"
#include "sim/markers.h"

static const HandleType MAP;

void api_push_map(lua_State *L, const Map *map) {
    handle_push(L, &MAP, map->handle);
}

static Map *check_map(lua_State *L) {
    int64_t id = handle_check(L, 1, &MAP);
    const Layout *layout = &script_of(L)->rules.layout;
    for (size_t i = 0; i < layout->maps.count; i++)
        if (layout->maps.items[i].handle == id)
            return &layout->maps.items[i];
    api_error(L, "this map is no longer in the script");
}

// Places.

// NULL if none is named at `index`.
static MapLayer *check_layer(lua_State *L, const Map *map, int index) {
    if (lua_isnoneornil(L, index))
        return NULL;
    if (!map->from_tiled)
        api_error(L,
                  "only a map from Tiled has layers to name; map:set(x, y, tile) changes a tile");
    const char *name = api_string(L, index, "the layer");
    for (size_t i = 0; i < map->layers.count; i++)
        if (map->layers.items[i].type == LAYER_OF_TILES &&
            string_equal(map->layers.items[i].name.text, name))
            return &map->layers.items[i];
    Suggestion suggestion = suggest_for(name);
    for (size_t i = 0; i < map->layers.count; i++)
        if (map->layers.items[i].type == LAYER_OF_TILES)
            suggest_offer(&suggestion, map->layers.items[i].name.text);
    api_unknown(L, "layer of tiles", suggestion);
}

static MapLayer *only_layer(lua_State *L, const Map *map) {
    MapLayer *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < map->layers.count; i++)
        if (map->layers.items[i].type == LAYER_OF_TILES && count++ == 0)
            found = &map->layers.items[i];
    if (!found)
        api_error(L, "map '%s' has no layer of tiles", map->name.text);
    if (count > 1)
        api_error(L, "map '%s' has several layers; name one, as in map:set(x, y, tile, \"%s\")",
                  map->name.text, found->name.text);
    return found;
}

// The column and row of the place at 2 and 3, which may be off the map.
static Vector check_place(lua_State *L, const Map *map, const MapLayer *layer) {
    Vector at = vector_minus(api_point(L, 2), layer ? layer->offset : (Vector){0, 0});
    return (Vector){floor((at.x - map->x) / map->tile_size),
                    floor((at.y - map->y) / map->tile_height)};
}

static bool is_on(const Map *map, Vector place) {
    return place.x >= 0 && place.y >= 0 && place.x < (double)map->columns &&
           place.y < (double)map->rows;
}

// Reading.

// With no layer named, the front one that has a tile there. False off the map.
static bool find_cell(lua_State *L, const Map *map, Cell *cell) {
    const MapLayer *named = check_layer(L, map, 4);
    Vector place = check_place(L, map, named);
    *cell = 0;
    for (size_t i = map->layers.count; i-- > 0 && !*cell && is_on(map, place);) {
        const MapLayer *layer = &map->layers.items[i];
        if (named ? layer == named : layer->type == LAYER_OF_TILES && !map_has_parallax(layer))
            *cell = map_get(map, layer, (size_t)place.x, (size_t)place.y);
    }
    return is_on(map, place);
}

static bool push_tile_detail(lua_State *L, const Map *map, Cell cell, const char *key) {
    api_push_map_details(L, map, "tiles");
    lua_rawgeti(L, -1, cell & CELL_TILE);
    return api_push_option(L, -1, key);
}

static int l_tile(lua_State *L) {
    api_at_most(L, 4);
    const Map *map = check_map(L);
    Cell cell;
    if (!find_cell(L, map, &cell))
        return 0;
    if (!map_tile(map, cell)->tileset)
        lua_pushfstring(L, "%U", (long)map_tile(map, cell)->symbol);
    else if (!push_tile_detail(L, map, cell, "class"))
        lua_pushinteger(L, cell & CELL_TILE);
    return 1;
}

// Each answer is a copy, so that what a script does to it is the script's own data.
static int l_properties(lua_State *L) {
    api_at_most(L, 4);
    const Map *map = check_map(L);
    Cell cell;
    if (lua_gettop(L) == 1)
        api_push_map_details(L, map, "properties");
    else if (!find_cell(L, map, &cell) || !push_tile_detail(L, map, cell, "properties"))
        lua_newtable(L);
    api_copy_table(L);
    return 1;
}

static bool has_text(lua_State *L, int table, const char *key, int wanted) {
    lua_getfield(L, table, key);
    bool same = lua_rawequal(L, -1, wanted);
    lua_pop(L, 1);
    return same;
}

static int l_objects(lua_State *L) {
    api_at_most(L, 2);
    const Map *map = check_map(L);
    bool all = lua_isnoneornil(L, 2);
    if (!all)
        api_string(L, 2, "the class or name");
    lua_settop(L, 2);
    api_push_map_details(L, map, "objects");
    lua_newtable(L);
    for (lua_Integer i = 1, count = 0; lua_rawgeti(L, 3, i) != LUA_TNIL; i++, lua_settop(L, 4))
        if (all || has_text(L, 5, "class", 2) || has_text(L, 5, "name", 2)) {
            api_copy_table(L);
            lua_rawseti(L, 4, ++count);
        }
    lua_settop(L, 4);
    return 1;
}

// Changing.

// The first tile of that class.
static Cell tile_of_class(lua_State *L, const Map *map, int class) {
    api_push_map_details(L, map, "classes");
    if (api_push_option(L, -1, lua_tostring(L, class)))
        return (Cell)lua_tointeger(L, -1);
    Suggestion suggestion = suggest_for(lua_tostring(L, class));
    for (lua_pushnil(L); api_next(L, -2); lua_pop(L, 1))
        suggest_offer(&suggestion, lua_tostring(L, -2));
    api_unknown(L, "class of tile", suggestion);
}

static Cell check_tiled_tile(lua_State *L, const Map *map, int index) {
    if (lua_type(L, index) != LUA_TNUMBER)
        return string_equal(api_string(L, index, "the tile"), ".") ? 0
                                                                   : tile_of_class(L, map, index);
    double tile = api_number(L, index, "the tile");
    if (tile < 0 || tile >= (double)map->legend.count || tile != floor(tile))
        api_error(L, "the tiles of map '%s' are numbered from 1 to %zu, not %g", map->name.text,
                  map->legend.count - 1, tile);
    return (Cell)tile;
}

static void set_cell(lua_State *L, Map *map, MapLayer *layer, Vector place, Cell cell) {
    if (is_on(map, place))
        map_set(map, layer, api_arena(L), (MapEdit){(size_t)place.x, (size_t)place.y, cell});
}

static void stamp(lua_State *L, Map *map, Vector corner, const char *text) {
    Arena *arena = api_arena(L);
    MapLayer layer = PLAIN_MAP_LAYER;
    Map piece = {.legend = {map->legend.items, map->legend.count, 0}, .layers = {&layer, 1, 1}};
    MapFault fault;
    bool parsed = map_parse(&piece, arena, text, &fault);
    guard_spend(4 * piece.rows * piece.columns);
    for (size_t row = 0; parsed && row < piece.rows; row++)
        for (size_t column = 0; column < piece.columns; column++)
            set_cell(L, map, map->layers.items,
                     (Vector){corner.x + (double)column, corner.y + (double)row},
                     map_declared(&piece, &layer, column, row));
    piece.legend.items = NULL; // it was only borrowed
    map_release(&piece, arena);
    if (!parsed)
        api_error(L, "map '%s': %s", map->name.text, fault.error.text);
}

static void set_text(lua_State *L, Map *map, Vector place, const char *text) {
    const char *rest = text;
    size_t tile = *rest ? map_find_symbol(map, utf8_next(&rest)) : NOT_FOUND;
    if (tile == NOT_FOUND || *rest)
        stamp(L, map, place, text);
    else
        set_cell(L, map, map->layers.items, place, (Cell)tile);
}

static int l_set(lua_State *L) {
    api_at_most(L, 5);
    api_playing(L, "set");
    Map *map = check_map(L);
    MapLayer *layer = check_layer(L, map, 5);
    layer = layer ? layer : only_layer(L, map);
    Vector place = check_place(L, map, layer);
    if (map->from_tiled)
        set_cell(L, map, layer, place, check_tiled_tile(L, map, 4));
    else
        set_text(L, map, place, api_string(L, 4, "the tile"));
    lua_pushboolean(L, is_on(map, place));
    return 1;
}

static int l_enter(lua_State *L) {
    api_at_most(L, 1);
    World *world = api_playing(L, "enter");
    markers_enter_map(world, (size_t)(check_map(L) - world->rules->layout.maps.items));
    return 0;
}

// The handle.

static const luaL_Reg METHODS[] = {{"tile", l_tile},
                                   {"set", l_set},
                                   {"enter", l_enter},
                                   {"properties", l_properties},
                                   {"objects", l_objects}};

static void push_other(lua_State *L, const Map *map, const char *key) {
    static const char *const OTHERS[] = {"name",  "width",       "height",  "columns",
                                         "rows",  "tile_height", "tile",    "set",
                                         "enter", "properties",  "objects", NULL};
    if (string_equal(key, "name"))
        lua_pushstring(L, map->name.text);
    else if (string_equal(key, "width"))
        api_push_whole(L, (double)map->columns * map->tile_size);
    else if (string_equal(key, "height"))
        api_push_whole(L, (double)map->rows * map->tile_height);
    else if (string_equal(key, "columns"))
        api_push_whole(L, (double)map->columns);
    else if (string_equal(key, "rows"))
        api_push_whole(L, (double)map->rows);
    else if (string_equal(key, "tile_height"))
        lua_pushnumber(L, map->tile_height);
    else
        api_unknown_field(L, &MAP_FIELDS, 2, OTHERS);
}

static int map_index(lua_State *L) {
    const Map *map = check_map(L);
    const char *key = api_string(L, 2, "the name of a field");
    for (size_t i = 0; i < COUNT_OF(METHODS); i++)
        if (string_equal(key, METHODS[i].name)) {
            lua_pushcfunction(L, METHODS[i].func);
            return 1;
        }
    const Field *field = api_find_field(L, &MAP_FIELDS, 2);
    if (field)
        api_push_field(L, field, map);
    else
        push_other(L, map, key);
    return 1;
}

static int map_newindex(lua_State *L) {
    api_error(L, "a map's fields can only be read; map:set(x, y, tile) changes a tile");
}

static const luaL_Reg METAMETHODS[] = {
    {"__index", map_index},
    {"__newindex", map_newindex},
    {NULL, NULL},
};

static const HandleType MAP = {.name = "map", .metamethods = METAMETHODS};
