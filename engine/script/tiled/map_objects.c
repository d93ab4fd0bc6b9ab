// The objects of a layer. Each becomes a MapObject, and a table in the map's details.
#include "script/tiled/tiled_reader.h"

#include <stdlib.h>

// Where the objects of an old map, which have no ids, are numbered from.
#define FIRST_SPARE_ID 1000000000U

typedef struct {
    TiledReader *reader;
    MapLayer *layer;
    bool by_height; // the layer draws the lower objects in front
    Node node;      // the object's
    Node template;  // or the same, if it has none
    MapObject object;
    Vector position; // as Tiled has it, which is the point that the object turns about
} Placed;

// Templates.

// JSON has a template's one object and tileset by themselves, and XML in lists.
static Node only_child(Node root, const char *key, const char *list_key) {
    if (!node_has(root, list_key))
        return node_child(root, key);
    if (lua_rawgeti(root.L, node_child(root, list_key).index, 1) != LUA_TTABLE)
        node_fail(root, "%s is not as Tiled saves it", key);
    return (Node){root.L, root.file, lua_gettop(root.L)};
}

// A template numbers its tile from a tileset of its own, which the map has somewhere too.
static void renumber_tile(const TiledReader *reader, Node root, Node object) {
    lua_State *L = root.L;
    Node tileset = only_child(root, "tileset", "tilesets");
    Path path = node_path(tileset, "source");
    if (lua_getfield(L, reader->files, path.text) != LUA_TNUMBER)
        node_fail(root, "its tileset '%s' is not one of the map's", path.text);
    double shift = lua_tonumber(L, -1) - node_number(tileset, "firstgid", 1);
    lua_pushnumber(L, node_within(object, "gid", 0, 0, UINT32_MAX) + shift);
    lua_setfield(L, object.index, "gid");
}

static Node push_template(const TiledReader *reader, Node object, TiledFile *file) {
    lua_State *L = object.L;
    file->name = node_path(object, "template");
    if (lua_getfield(L, reader->files, file->name.text) == LUA_TTABLE) {
        file->source = api_source(L, SOURCE_DATA, file->name.text);
        return (Node){L, file, lua_gettop(L)};
    }
    Node root = node_open(L, file, node_place(object));
    if (!string_equal(node_text(root, "type"), "template"))
        node_fail(root, "not a template");
    Node template = only_child(root, "object", "objects");
    if (node_has(template, "gid"))
        renumber_tile(reader, root, template);
    lua_pushvalue(L, template.index);
    lua_setfield(L, reader->files, file->name.text);
    return template;
}

// Whichever of the object and its template has that key.
static Node having(const Placed *placed, const char *key) {
    return node_has(placed->node, key) ? placed->node : placed->template;
}

static double number_of(const Placed *placed, const char *key) {
    return node_number(having(placed, key), key, 0);
}

// Geometry.

static Vector in_world(const Placed *placed, Vector arm) {
    double cosine = portable_cos(placed->object.angle), sine = portable_sin(placed->object.angle);
    return (Vector){placed->position.x + arm.x * cosine - arm.y * sine,
                    placed->position.y + arm.x * sine + arm.y * cosine};
}

static Cell tile_of(const Placed *placed) {
    Cell cell = (Cell)node_within(having(placed, "gid"), "gid", 0, 0, UINT32_MAX) & ~CELL_EDITED;
    uint32_t tile = cell & CELL_TILE;
    if (tile && (!tileset_reach(placed->node.L, placed->reader, tile) ||
                 !map_tile(placed->reader->map, cell)->tileset))
        node_fail(placed->node, "object %u: tile %u is in none of the tilesets", placed->object.id,
                  tile);
    return tile ? cell : 0;
}

// From a tile object's position to its middle. The tileset's offset grows with the tile.
static Vector arm_of_tile(const Map *map, MapObject *object) {
    const Tile *tile = map_tile(map, object->tile);
    const Tileset *set = &map->tilesets.items[tile->tileset - 1];
    Vector own = tile->width && tile->height ? (Vector){tile->width, tile->height} : set->tile_size;
    if (object->size.x == 0 && object->size.y == 0)
        object->size = own;
    return (Vector){(0.5 - set->anchor.x + set->offset.x / own.x) * object->size.x,
                    (0.5 - set->anchor.y + set->offset.y / own.y) * object->size.y};
}

static void read_geometry(Placed *placed) {
    MapObject *object = &placed->object;
    object->tile = tile_of(placed);
    object->angle = number_of(placed, "rotation") * PI / 180;
    object->size = (Vector){fabs(number_of(placed, "width")), fabs(number_of(placed, "height"))};
    placed->position = (Vector){number_of(placed, "x"), number_of(placed, "y")};
    placed->position = vector_along(placed->position, placed->layer->offset, 1);
    object->centre =
        in_world(placed, object->tile ? arm_of_tile(placed->reader->map, object)
                                      : (Vector){object->size.x / 2, object->size.y / 2});
}

// Details. Each of these adds to the table on top of the stack.

static void set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, *text ? text : NULL);
    lua_setfield(L, -2, key);
}

typedef struct {
    const Placed *placed;
    int list;
} PointList;

static void add_point(const PointList *points, Vector arm) {
    lua_State *L = points->placed->node.L;
    Vector point = in_world(points->placed, arm);
    api_push_whole(L, point.x);
    lua_rawseti(L, points->list, (lua_Integer)lua_rawlen(L, points->list) + 1);
    api_push_whole(L, point.y);
    lua_rawseti(L, points->list, (lua_Integer)lua_rawlen(L, points->list) + 1);
}

static void add_json_point(Node point, void *points) {
    add_point(points, (Vector){node_number(point, "x", 0), node_number(point, "y", 0)});
}

// As in "0,0 16,-8".
static void add_xml_points(const PointList *points, Node shape) {
    for (const char *at = node_text(shape, "points"); *at; at += strspn(at, " \r\n\t")) {
        char *comma = NULL, *end = NULL;
        double x = strtod(at, &comma), y = *comma == ',' ? strtod(comma + 1, &end) : NAN;
        if (!end || end == comma + 1 || !(fabs(x) + fabs(y) < 1e9))
            node_fail(shape, "object %u: its points are damaged", points->placed->object.id);
        add_point(points, (Vector){x, y});
        at = end;
    }
}

static void set_points(const Placed *placed, const char *key) {
    Node node = having(placed, key);
    if (!node_has(node, key))
        return;
    lua_newtable(node.L);
    PointList points = {placed, lua_gettop(node.L)};
    Node shape = node_child(node, key);
    if (node_has(shape, "points"))
        add_xml_points(&points, shape);
    else
        node_each(node, key, add_json_point, &points);
    lua_settop(node.L, points.list);
    lua_setfield(node.L, -2, "points");
}

static void set_words(const Placed *placed) {
    Node node = having(placed, "text");
    if (!node_has(node, "text"))
        return;
    const char *text = node_text(node_child(node, "text"), "text");
    lua_pop(node.L, 1);
    set_text(node.L, "text", text);
}

// An object has its tile's class and properties, unless it has its own.
static void set_class(const Placed *placed) {
    lua_State *L = placed->node.L;
    int details = lua_gettop(L);
    if (lua_rawgeti(L, placed->reader->tiles, placed->object.tile & CELL_TILE) == LUA_TTABLE) {
        lua_getfield(L, -1, "class");
        lua_setfield(L, details, "class");
        lua_getfield(L, -1, "properties");
        api_copy_table(L);
        lua_replace(L, -2);
    } else {
        lua_newtable(L);
        lua_replace(L, -2);
    }
    const char *class = node_class(*node_class(placed->node) ? placed->node : placed->template);
    node_add_properties(placed->template, details + 1);
    node_add_properties(placed->node, details + 1);
    lua_setfield(L, details, "properties");
    if (*class)
        set_text(L, "class", class);
}

static void note_details(const Placed *placed) {
    lua_State *L = placed->node.L;
    const MapObject *object = &placed->object;
    lua_createtable(L, 0, 12);
    api_set_whole(L, "id", object->id);
    api_set_whole(L, "x", object->centre.x);
    api_set_whole(L, "y", object->centre.y);
    api_set_whole(L, "width", object->size.x);
    api_set_whole(L, "height", object->size.y);
    api_set_whole(L, "angle", object->angle);
    set_text(L, "name", node_text(having(placed, "name"), "name"));
    set_text(L, "layer", placed->layer->name.text);
    set_points(placed, "polygon");
    set_points(placed, "polyline");
    set_words(placed);
    set_class(placed);
    lua_rawseti(L, placed->reader->objects, (lua_Integer)object->index + 1);
}

// Objects.

static Solidity solidity_of(const Placed *placed) {
    const MapLayer *layer = placed->layer;
    Solidity solid = layer->solid_by_tile
                         ? map_tile(placed->reader->map, placed->object.tile)->solid
                         : layer->solid;
    node_solidity(placed->template, &solid);
    node_solidity(placed->node, &solid);
    return solid;
}

static void read_object(Node node, void *context) {
    Placed placed = *(Placed *)context;
    MapObject *object = &placed.object;
    TiledFile file;
    object->index = (uint32_t)lua_rawlen(node.L, placed.reader->objects);
    if (object->index == MAX_OBJECTS)
        node_fail(node, "more than the limit of %d objects", MAX_OBJECTS);
    object->id = (uint32_t)node_within(node, "id", FIRST_SPARE_ID + object->index, 0, INT32_MAX);
    object->line = node_place(node).line;
    placed.node = node;
    placed.template = node_has(node, "template") ? push_template(placed.reader, node, &file) : node;
    read_geometry(&placed);
    object->order = placed.by_height ? placed.position.y : 0;
    object->visible = node_flag(having(&placed, "visible"), "visible", true);
    object->round = node_flag(having(&placed, "ellipse"), "ellipse", false);
    object->solid = solidity_of(&placed);
    note_details(&placed);
    *TRACKED_PUSH(api_arena(node.L), &placed.layer->pictures) = *object;
}

static int compare_depths(const void *first, const void *second) {
    const MapObject *a = first, *b = second;
    return a->order != b->order ? (a->order > b->order) - (a->order < b->order)
                                : (a->index > b->index) - (a->index < b->index);
}

// The layer's offset goes into each object's place.
void map_objects_read(TiledReader *reader, Node node, MapLayer *layer) {
    bool by_height = !string_equal(node_text(node, "draworder"), "index");
    node_each(node, "objects", read_object, &(Placed){reader, layer, .by_height = by_height});
    layer->offset = (Vector){0, 0};
    if (layer->pictures.count > 0)
        qsort(layer->pictures.items, layer->pictures.count, sizeof(MapObject), compare_depths);
}
