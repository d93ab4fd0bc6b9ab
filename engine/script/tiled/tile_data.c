// The tiles of a layer: a list of numbers, or Base64 that may be compressed.
#include "script/tiled/tiled_reader.h"

#include "base/format/base64.h"

#define ZLIB_CONST
#include <zlib.h>

enum { FURTHEST_CELL = 1000000 };

typedef struct {
    TiledReader *reader;
    Node node; // the layer's
    MapLayer *layer;
} Filling;

// A whole layer, or a chunk of one.
typedef struct {
    const Filling *filling;
    Node node;
    Cell *cells;
    size_t count;
} Block;

static _Noreturn void refuse(const Block *block, const char *cause) {
    node_fail(block->node, "layer '%s': %s", block->filling->layer->name.text, cause);
}

static _Noreturn void refuse_count(const Block *block, bool too_many) {
    refuse(block, lua_pushfstring(block->node.L, "it has %s tiles than the %d that its size needs",
                                  too_many ? "more" : "fewer", (int)block->count));
}

// The list on top of the stack, which another program has written as 1.0 or "1".
static const char *list_as_text(const Block *block) {
    lua_State *L = block->node.L;
    int list = lua_gettop(L), is_whole = 1;
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(L, list); i++) {
        lua_rawgeti(L, list, i);
        lua_Integer tile = lua_tointegerx(L, -1, &is_whole);
        lua_pop(L, 1);
        lua_pushfstring(L, is_whole ? "%I," : "?", tile);
        luaL_addvalue(&text);
    }
    luaL_pushresult(&text);
    return lua_tostring(L, -1);
}

static const char *data_of(const Block *block) {
    const SourceText *source = &block->node.file->source;
    if (*node_text(block->node, "data"))
        return node_text(block->node, "data");
    int type = lua_getfield(block->node.L, block->node.index, "data");
    if (type == LUA_TTABLE)
        return list_as_text(block);
    if (type != LUA_TNUMBER)
        refuse(block, "its tiles are missing or damaged");
    return source->text + (size_t)node_within(block->node, "data", 0, 0, (double)source->length);
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static void read_numbers(const Block *block, const char *at) {
    size_t count = 0;
    for (;; count++) {
        while (*at == ',' || *at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')
            at++;
        if (!is_digit(*at))
            break;
        uint64_t number = 0;
        for (; is_digit(*at) && number <= UINT32_MAX; at++)
            number = number * 10 + (uint64_t)(*at - '0');
        if (number > UINT32_MAX)
            refuse(block, "a tile's number is too large");
        if (count == block->count)
            refuse_count(block, true);
        block->cells[count] = (Cell)number;
    }
    if (*at != '<' && *at != ']' && *at)
        refuse(block, "its tiles must be whole numbers with commas between them");
    if (count < block->count)
        refuse_count(block, false);
}

// It takes either header, zlib's or gzip's. Gives the size, which is more than `room` if it needs
// more.
static size_t decompress(const uint8_t *bytes, size_t length, void *into, size_t room) {
    enum { EITHER_HEADER = 32 };
    z_stream stream = {
        .next_in = bytes, .avail_in = (uInt)length, .next_out = into, .avail_out = (uInt)room};
    if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK)
        return SIZE_MAX;
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_STREAM_END)
        return stream.total_out;
    return status == Z_BUF_ERROR && stream.avail_in > 0 ? room + 1 : SIZE_MAX;
}

// Every system that Pipit runs on is little-endian, as the file is.
static void read_base64(const Block *block, const char *text, bool compressed) {
    Arena *arena = api_arena(block->node.L);
    size_t length = strcspn(text, "<\""), room = block->count * sizeof(Cell);
    guard_spend(length);
    uint8_t *bytes = arena_resize(arena, NULL, 0, length + 1);
    size_t size = base64_read(bytes, text, length);
    if (size != SIZE_MAX && compressed)
        size = decompress(bytes, size, block->cells, room);
    else if (size == room)
        memcpy(block->cells, bytes, room);
    arena_free(arena, bytes, length + 1);
    if (size == SIZE_MAX)
        refuse(block, "its tiles are damaged");
    if (size != room)
        refuse_count(block, size > room);
}

static void read_block(const Block *block) {
    const char *encoding = node_text(block->filling->node, "encoding");
    const char *compression = node_text(block->filling->node, "compression");
    if (*compression && !string_equal(compression, "zlib") && !string_equal(compression, "gzip"))
        refuse(block, lua_pushfstring(block->node.L,
                                      "it is compressed with %s; choose CSV, zlib or gzip as the "
                                      "tile layer format in the map's properties",
                                      compression));
    guard_spend(block->count);
    if (string_equal(encoding, "base64"))
        read_base64(block, data_of(block), *compression);
    else
        read_numbers(block, data_of(block));
}

// Chunks.

static Box chunk_box(Node chunk) {
    double x = floor(node_within(chunk, "x", 0, -FURTHEST_CELL, FURTHEST_CELL));
    double y = floor(node_within(chunk, "y", 0, -FURTHEST_CELL, FURTHEST_CELL));
    return (Box){x, y, x + floor(node_within(chunk, "width", 1, 1, FURTHEST_CELL)),
                 y + floor(node_within(chunk, "height", 1, 1, FURTHEST_CELL))};
}

static void measure_chunk(Node chunk, void *context) {
    Box *extent = context, box = chunk_box(chunk);
    *extent = box_union(*extent, box);
}

void tile_data_measure(Node layer, void *extent) {
    node_each(layer, "chunks", measure_chunk, extent);
    node_each(layer, "layers", tile_data_measure, extent);
}

static void read_chunk(Node chunk, void *context) {
    const Filling *filling = context;
    const Map *map = filling->reader->map;
    Box box = chunk_box(chunk);
    size_t columns = (size_t)(box.right - box.left), rows = (size_t)(box.bottom - box.top);
    Cell *cells = lua_newuserdatauv(chunk.L, columns * rows * sizeof(Cell), 0);
    read_block(&(Block){filling, chunk, cells, columns * rows});
    Cell *corner = filling->layer->cells + (size_t)(box.top - map->top_row) * map->columns +
                   (size_t)(box.left - map->first_column);
    for (size_t row = 0; row < rows; row++)
        memcpy(corner + row * map->columns, cells + row * columns, columns * sizeof(Cell));
}

// The whole.

// The bit that only a hexagonal map uses may be left set.
static void check_cells(const Filling *filling) {
    const Map *map = filling->reader->map;
    Cell *cells = filling->layer->cells;
    for (size_t i = 0, count = map->columns * map->rows, known = map->legend.count; i < count;
         i++) {
        uint32_t tile = cells[i] & CELL_TILE;
        cells[i] = tile ? cells[i] & ~CELL_EDITED : 0;
        if (tile >= known && !tileset_reach(filling->node.L, filling->reader, tile))
            node_fail(filling->node, "layer '%s': tile %u, at %d, %d, is in none of the tilesets",
                      filling->layer->name.text, tile, (int)(i % map->columns) + map->first_column,
                      (int)(i / map->columns) + map->top_row);
    }
}

void tile_data_read(TiledReader *reader, Node node, MapLayer *layer) {
    const Map *map = reader->map;
    Filling filling = {reader, node, layer};
    map_allocate_cells(map, layer, api_arena(node.L));
    if (reader->infinite)
        node_each(node, "chunks", read_chunk, &filling);
    else
        read_block(&(Block){&filling, node, layer->cells, map->columns * map->rows});
    check_cells(&filling);
}
