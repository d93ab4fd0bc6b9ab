// A map's tilesets become its legend, in which a tile's index is the number that Tiled gives it.
#include "script/tiled/tiled_reader.h"

enum { LONGEST_SIDE = 8192, MAX_TILE_FRAMES = 100000 };

typedef struct {
    TiledReader *reader;
    Tileset set;
    double elapsed_ms; // in the animation that is being read
} Reading;

static uint32_t symbol_of(const Tileset *set, size_t tile) {
    return (uint32_t)hash_integer(set->identity, tile - set->first) | 0x80000000U;
}

// Adds tiles of the last tileset, until the legend has `count`.
static void grow_legend(lua_State *L, Map *map, size_t count) {
    const Tileset *set = &map->tilesets.items[map->tilesets.count - 1];
    (void)TRACKED_RESERVE(api_arena(L), &map->legend, count);
    for (size_t i = map->legend.count; i < count; i++)
        map->legend.items[map->legend.count++] =
            (Tile){symbol_of(set, i), .sprite = set->sheet, .kind = NOT_FOUND,
                   .tileset = (uint32_t)map->tilesets.count};
}

bool tileset_reach(lua_State *L, TiledReader *reader, uint32_t tile) {
    if (reader->last_has_no_end && tile <= MAX_TILES)
        grow_legend(L, reader->map, (size_t)tile + 1);
    return tile < reader->map->legend.count;
}

// Gives the index in the legend of the tile whose number in the tileset is under `key`.
static uint32_t tile_named(const Reading *reading, Node node, const char *key) {
    uint32_t first = reading->set.first;
    uint32_t tile = first + (uint32_t)node_within(node, key, 0, 0, MAX_TILES - first);
    grow_legend(node.L, reading->reader->map, (size_t)tile + 1);
    return tile;
}

static void read_frame(Node node, void *context) {
    Reading *reading = context;
    Map *map = reading->reader->map;
    if (map->frames.count == MAX_TILE_FRAMES)
        node_fail(node, "more than the limit of %d frames of animation", MAX_TILE_FRAMES);
    reading->elapsed_ms += node_within(node, "duration", 0, 0, 1e9);
    TileFrame frame = {tile_named(reading, node, "tileid"), reading->elapsed_ms};
    *TRACKED_PUSH(api_arena(node.L), &map->frames) = frame;
}

static void read_own_picture(Node node, Tile *tile) {
    tile->sprite = node_image(node, "image");
    tile->x = (uint16_t)node_within(node, "x", 0, 0, LONGEST_SIDE);
    tile->y = (uint16_t)node_within(node, "y", 0, 0, LONGEST_SIDE);
    tile->width = (uint16_t)node_within(node, "width", 0, 0, LONGEST_SIDE);
    tile->height = (uint16_t)node_within(node, "height", 0, 0, LONGEST_SIDE);
}

static void note_details(const TiledReader *reader, Node node, uint32_t tile) {
    lua_State *L = node.L;
    if (!*node_class(node) && !node_has(node, "properties"))
        return;
    lua_createtable(L, 0, 2);
    lua_pushstring(L, *node_class(node) ? node_class(node) : NULL);
    lua_setfield(L, -2, "class");
    lua_newtable(L);
    node_add_properties(node, lua_gettop(L));
    lua_setfield(L, -2, "properties");
    lua_rawseti(L, reader->tiles, tile);
    if (*node_class(node) && !api_push_option(L, reader->classes, node_class(node))) {
        lua_pushinteger(L, tile);
        lua_setfield(L, reader->classes, node_class(node));
    }
}

static void read_tile(Node node, void *context) {
    Reading *reading = context;
    Map *map = reading->reader->map;
    uint32_t index = tile_named(reading, node, "id"), first_frame = (uint32_t)map->frames.count;
    reading->elapsed_ms = 0;
    node_each(node, "animation", read_frame, reading);
    Tile *tile = &map->legend.items[index];
    tile->first_frame = first_frame;
    tile->frame_count = (uint32_t)map->frames.count - first_frame;
    node_solidity(node, &tile->solid);
    if (!reading->set.sheet)
        read_own_picture(node, tile);
    note_details(reading->reader, node, index);
}

static Vector anchor_of(const char *alignment) {
    if (!*alignment || string_equal(alignment, "unspecified"))
        return (Vector){0, 1};
    return (Vector){strstr(alignment, "left")    ? 0
                    : strstr(alignment, "right") ? 1
                                                 : 0.5,
                    strstr(alignment, "top")      ? 0
                    : strstr(alignment, "bottom") ? 1
                                                  : 0.5};
}

static Tileset tileset_of(Node node, uint32_t first) {
    Node offset = node_child(node, "tileoffset");
    return (Tileset){
        .identity = hash_string(HASH_START, node_text(node, "name")),
        .first = first,
        .sheet = node_image(node, "image"),
        .clear = node_color(node, "transparentcolor", 0),
        .tile_size = {greater(node_within(node, "tilewidth", 0, 0, LONGEST_SIDE), 1),
                      greater(node_within(node, "tileheight", 0, 0, LONGEST_SIDE), 1)},
        .offset = {node_within(offset, "x", 0, -LONGEST_SIDE, LONGEST_SIDE),
                   node_within(offset, "y", 0, -LONGEST_SIDE, LONGEST_SIDE)},
        .anchor = anchor_of(node_text(node, "objectalignment")),
        .margin = node_within(node, "margin", 0, 0, LONGEST_SIDE),
        .spacing = node_within(node, "spacing", 0, 0, LONGEST_SIDE),
        .fits_grid = string_equal(node_text(node, "tilerendersize"), "grid"),
    };
}

static double overhang_of(const Map *map, const Tileset *set) {
    double excess =
        greater(set->tile_size.x, set->tile_size.y) - lesser(map->tile_size, map->tile_height);
    return greater(excess, 0) + greater(fabs(set->offset.x), fabs(set->offset.y));
}

// Before Tiled 1.2, JSON had the tiles by their ids. Their properties were elsewhere, and are
// refused.
static void list_old_tiles(Node node) {
    lua_State *L = node.L;
    if (node_has(node, "tileproperties"))
        node_fail(node, "save the file again with Tiled 1.2 or later");
    int by_id = node_child(node, "tiles").index;
    lua_newtable(L);
    for (lua_pushnil(L); lua_rawlen(L, by_id) == 0 && api_next(L, by_id);) {
        if (!lua_istable(L, -1))
            node_fail(node, "tiles is not as Tiled saves it");
        lua_pushvalue(L, -2);
        lua_setfield(L, -2, "id");
        lua_rawseti(L, by_id + 1, (lua_Integer)lua_rawlen(L, by_id + 1) + 1);
    }
    if (lua_rawlen(L, by_id) == 0)
        lua_setfield(L, node.index, "tiles");
    lua_settop(L, by_id - 1);
}

// Two tilesets may have one name.
static Hash unique_identity(const Map *map, Hash identity) {
    for (size_t i = 0; i < map->tilesets.count; i++)
        identity += map->tilesets.items[i].identity == identity;
    return identity;
}

// A tileset that has grown since the map was saved overlaps the next, and the next wins.
static void add_tileset(TiledReader *reader, Node node, uint32_t first) {
    Map *map = reader->map;
    if (map->tilesets.count > 0)
        grow_legend(node.L, map, first);
    size_t reached = map->legend.count; // animations and classes may name any of these
    for (; map->legend.count > first; map->legend.count--) {
        lua_pushnil(node.L);
        lua_rawseti(node.L, reader->tiles, (lua_Integer)map->legend.count - 1);
    }
    while (map->legend.count < first)
        *TRACKED_PUSH(api_arena(node.L), &map->legend) = EMPTY_TILE;
    Reading reading = {reader, .set = tileset_of(node, first)};
    reading.set.identity = unique_identity(map, reading.set.identity);
    *API_PUSH(node.L, &map->tilesets) = reading.set;
    map->overhang = greater(map->overhang, overhang_of(map, &reading.set));
    reader->last_has_no_end = !node_has(node, "tilecount");
    grow_legend(node.L, map,
                first + (size_t)node_within(node, "tilecount", 0, 0, MAX_TILES - first));
    grow_legend(node.L, map, reached);
    list_old_tiles(node);
    node_each(node, "tiles", read_tile, &reading);
}

void tileset_read(Node reference, void *context) {
    TiledReader *reader = context;
    const Map *map = reader->map;
    uint32_t least = map->tilesets.count ? map->tilesets.items[map->tilesets.count - 1].first : 1;
    uint32_t first = (uint32_t)node_within(reference, "firstgid", least, least, MAX_TILES);
    if (!node_has(reference, "source")) {
        add_tileset(reader, reference, first);
        return;
    }
    TiledFile file = {.name = node_path(reference, "source")};
    Node root = node_open(reference.L, &file, node_place(reference));
    if (!node_has(root, "tilewidth") || node_has(root, "orientation"))
        node_fail(root, "not a tileset");
    add_tileset(reader, root, first);
    lua_pushinteger(reference.L, first);
    lua_setfield(reference.L, reader->files, file.name.text);
}
