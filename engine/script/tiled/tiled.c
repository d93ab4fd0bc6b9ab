// The map itself, and its layers. A group is flattened: each layer takes on what its groups have.
#include "script/tiled/tiled_reader.h"

typedef struct {
    TiledReader *reader;
    MapLayer inherited;
} Group;

// A tileset is among them so that it is refused as one.
bool tiled_is_map_name(const char *name) {
    static const char *const ENDINGS[] = {".tmx", ".tmj", ".json", ".xml", ".tsx", ".tsj", NULL};
    return string_ends_with_one_of(name, ENDINGS);
}

// Layers.

static Color multiplied(Color a, Color b, double opacity) {
    Color product = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        double part = (a >> shift & 0xFFU) * (b >> shift & 0xFFU) / 255.0;
        product |= (Color)(part * (shift == 0 ? opacity : 1) + 0.5) << shift;
    }
    return product;
}

// What moves at another pace than the world is only scenery.
static void read_solidity(Node node, MapLayer *layer) {
    if (node_solidity(node, &layer->solid))
        layer->solid_by_tile = false;
    if (map_has_parallax(layer) && layer->solid)
        node_fail(node, "layer '%s' is solid, so it cannot have parallax", layer->name.text);
    layer->solid_by_tile &= !map_has_parallax(layer);
}

static MapLayer layer_within(Node node, MapLayer layer) {
    layer.name = name_of(node_text(node, "name"));
    layer.identity = node_has(node, "id") ? hash_number(HASH_START, node_number(node, "id", 0))
                                          : hash_string(HASH_START, layer.name.text);
    layer.visible &= node_flag(node, "visible", true);
    layer.offset.x += node_number(node, "offsetx", 0);
    layer.offset.y += node_number(node, "offsety", 0);
    layer.parallax.x = clamp(layer.parallax.x * node_number(node, "parallaxx", 1), -1000, 1000);
    layer.parallax.y = clamp(layer.parallax.y * node_number(node, "parallaxy", 1), -1000, 1000);
    layer.tint = multiplied(layer.tint, node_color(node, "tintcolor", COLOR_WHITE),
                            node_within(node, "opacity", 1, 0, 1));
    read_solidity(node, &layer);
    return layer;
}

static bool has_solid_tile(const Map *map, const MapLayer *layer) {
    for (size_t i = 0; i < map->columns * map->rows && (layer->solid || layer->solid_by_tile); i++)
        if (layer->cells[i] && (layer->solid || map_tile(map, layer->cells[i])->solid))
            return true;
    return false;
}

// A cell's place has the map's origin in it already.
static void read_tiles(TiledReader *reader, Node node, MapLayer *layer) {
    const Map *map = reader->map;
    reader->cells += map->columns * map->rows;
    if (reader->cells > MAX_MAP_CELLS)
        node_fail(node, "the layers have more than the limit of %d tiles in all", MAX_MAP_CELLS);
    tile_data_read(reader, node, layer);
    if (layer->offset.x == 0 && layer->offset.y == 0)
        return;
    if (has_solid_tile(map, layer))
        node_fail(node,
                  "layer '%s' has solid tiles and an offset, so they would not be where they "
                  "are drawn; take the offset away, or give the layer the property solid = false",
                  layer->name.text);
    layer->solid_by_tile = false;
}

static void read_picture(Node node, MapLayer *layer) {
    layer->picture = node_image(node, "image");
    layer->clear = node_color(node, "transparentcolor", 0);
    layer->repeats_x = node_flag(node, "repeatx", false);
    layer->repeats_y = node_flag(node, "repeaty", false);
}

// Hand-made files can give two layers one id.
static MapLayer *add_layer(Node node, Map *map, MapLayer layer) {
    if (map->layers.count == MAX_MAP_LAYERS)
        node_fail(node, "more than the limit of %d layers", MAX_MAP_LAYERS);
    for (size_t i = 0; i < map->layers.count; i++)
        layer.identity += map->layers.items[i].identity == layer.identity;
    *API_PUSH(node.L, &map->layers) = layer;
    return &map->layers.items[map->layers.count - 1];
}

static void read_layer(Node node, void *context) {
    const Group *group = context;
    TiledReader *reader = group->reader;
    const char *type = node_text(node, "type");
    MapLayer read = layer_within(node, group->inherited);
    if (string_equal(type, "group")) {
        node_each(node, "layers", read_layer, &(Group){reader, read});
        return;
    }
    MapLayer *layer = add_layer(node, reader->map, read);
    if (string_equal(type, "tilelayer")) {
        read_tiles(reader, node, layer);
        return;
    }
    layer->offset = vector_along(layer->offset, reader->origin, 1);
    layer->type = string_equal(type, "imagelayer") ? LAYER_OF_PICTURE : LAYER_OF_OBJECTS;
    if (layer->type == LAYER_OF_PICTURE)
        read_picture(node, layer);
    else if (string_equal(type, "objectgroup"))
        map_objects_read(reader, node, layer);
    else
        node_fail(node, "layer '%s' is of an unknown type, '%.40s'", layer->name.text, type);
}

// The map.

static void check_orientation(Node root) {
    const char *orientation = node_text(root, "orientation");
    if (!*orientation)
        node_fail(root, "%s",
                  node_has(root, "tilewidth") ? "this is a tileset, not a map"
                                              : "not a map that Tiled saved");
    if (!string_equal(orientation, "orthogonal"))
        node_fail(root, "the map is %.40s, and only orthogonal maps can be used", orientation);
}

static Box extent_of(Node root, bool infinite) {
    Box extent = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    if (infinite)
        node_each(root, "layers", tile_data_measure, &extent);
    if (extent.left < extent.right)
        return extent;
    return (Box){0, 0, floor(node_within(root, "width", 1, 1, MAX_MAP_CELLS)),
                 floor(node_within(root, "height", 1, 1, MAX_MAP_CELLS))};
}

static void read_grid(TiledReader *reader, Node root) {
    Map *map = reader->map;
    Box extent = extent_of(root, reader->infinite);
    if ((extent.right - extent.left) * (extent.bottom - extent.top) > MAX_MAP_CELLS)
        node_fail(root, "the map has more than the limit of %d tiles", MAX_MAP_CELLS);
    if (!node_has(root, "tilewidth") || !node_has(root, "tileheight"))
        node_fail(root, "the map has no tilewidth or no tileheight");
    map->tile_size = node_within(root, "tilewidth", 1, 1, 10000);
    map->tile_height = node_within(root, "tileheight", 1, 1, 10000);
    map->columns = (size_t)(extent.right - extent.left);
    map->rows = (size_t)(extent.bottom - extent.top);
    map->first_column = (int32_t)extent.left;
    map->top_row = (int32_t)extent.top;
    map->x += extent.left * map->tile_size;
    map->y += extent.top * map->tile_height;
}

static void read_looks(const TiledReader *reader, Node root) {
    Map *map = reader->map;
    map->leftward = strstr(node_text(root, "renderorder"), "left");
    map->upward = strstr(node_text(root, "renderorder"), "up");
    map->background = node_color(root, "backgroundcolor", 0);
    map->parallax_origin = (Vector){reader->origin.x + node_number(root, "parallaxoriginx", 0),
                                    reader->origin.y + node_number(root, "parallaxoriginy", 0)};
}

static int push_part(lua_State *L, int details, const char *key) {
    luaL_getsubtable(L, details, key);
    return lua_gettop(L);
}

void tiled_read(lua_State *L, Map *map, const char *name) {
    lua_newtable(L);
    int details = lua_gettop(L);
    TiledFile file = {.name = path_format("%s", name)};
    string_replace(file.name.text, "\\", '/');
    Node root = node_open(L, &file, api_place(L));
    check_orientation(root);
    TiledReader reader = {map, {map->x, map->y}, .infinite = node_flag(root, "infinite", false)};
    reader.tiles = push_part(L, details, "tiles");
    reader.classes = push_part(L, details, "classes");
    reader.objects = push_part(L, details, "objects");
    lua_newtable(L);
    reader.files = lua_gettop(L);
    node_add_properties(root, push_part(L, details, "properties"));
    map->from_tiled = true;
    map->file = file.source.index;
    *TRACKED_PUSH(api_arena(L), &map->legend) = EMPTY_TILE;
    read_grid(&reader, root);
    read_looks(&reader, root);
    node_each(root, "tilesets", tileset_read, &reader);
    node_each(root, "layers", read_layer, &(Group){&reader, PLAIN_MAP_LAYER});
    lua_settop(L, details);
}
