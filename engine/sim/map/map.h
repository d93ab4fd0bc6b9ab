// A tile map: layers of cells, each of which is an entry of the map's legend. Text makes a map of
// one layer. Tiled makes any number, and adds pictures and objects.
//
// The declared cells never change. What play sets lies over them, in chunks: see map_edits.h.
#pragma once

#include "base/memory/tracked_array.h"
#include "sim/collide/box.h"
#include "sim/field.h"

typedef enum { SOLID_NOT, SOLID_ALL_ROUND, SOLID_ON_TOP } Solidity;

// An index into the legend, and how that tile is flipped. The bits are Tiled's. 0 is empty.
typedef uint32_t Cell;
#define CELL_FLIP_X 0x80000000U
#define CELL_FLIP_Y 0x40000000U
#define CELL_FLIP_DIAGONAL 0x20000000U
#define CELL_EDITED 0x10000000U // only in a chunk
#define CELL_TILE 0x0FFFFFFFU

// One entry of the legend.
typedef struct {
    uint32_t symbol; // its character, or a hash of its tileset's name and its number there
    Solidity solid;
    AssetId sprite;
    Color color;
    double frame;
    size_t kind;                       // of the body that starts here, or NOT_FOUND
    uint32_t tileset;                  // counted from 1; 0 for a character
    uint32_t first_frame, frame_count; // of its animation, in the map's `frames`
    uint16_t x, y, width, height;      // in a `sprite` of its own; no width is the whole picture
} Tile;

typedef struct {
    Hash identity;  // which finds it again after a reload
    uint32_t first; // of its tiles in the legend
    AssetId sheet;  // 0 if each tile has a picture of its own
    Color clear;    // the colour in the sheet that stands for nothing, or 0
    Vector tile_size, offset;
    Vector anchor; // where an object's position is in its tile, from 0 to 1
    double margin, spacing;
    bool fits_grid; // its tiles are scaled to the map's cells
} Tileset;

typedef struct {
    uint32_t tile;
    double until_ms; // from the start of the animation
} TileFrame;

// Something placed freely. It is a body if the script has a kind for it, and else only a picture.
typedef struct MapObject {
    uint32_t id;    // which stays the same while the map is edited
    uint32_t index; // in the file
    int line;       // there, or 0
    Cell tile;
    Vector centre, size;
    double angle;
    double order; // of drawing, before `index`
    bool visible, round;
    Solidity solid;
    const struct Body *body; // as it starts
} MapObject;

typedef ARRAY(MapObject) MapObjects;

typedef enum { LAYER_OF_TILES, LAYER_OF_OBJECTS, LAYER_OF_PICTURE } MapLayerType;

enum { CHUNK_SIDE = 16 };

typedef struct {
    Name name;
    Hash identity; // which finds it again after a reload
    MapLayerType type;
    bool visible;
    Vector offset, parallax;
    Color tint;

    bool solid_by_tile; // or else all of its tiles are `solid`
    Solidity solid;
    uint8_t *small_cells; // row by row. It has these if the map is text...
    Cell *cells;          // ...and else these
    Cell **chunks;        // of play's edits, row by row; NULL if there are none

    MapObjects pictures; // from back to front

    AssetId picture;
    Color clear;
    bool repeats_x, repeats_y;
} MapLayer;

typedef struct {
    Name name;
    int64_t handle;                // how a script holds it
    double x, y;                   // of the top left corner
    double tile_size, tile_height; // a cell's width and height
    size_t columns, rows;
    ARRAY(Tile) legend;      // the first is the empty tile
    ARRAY(MapLayer) layers;  // from back to front
    ARRAY(uint32_t) markers; // the declared cells in which a body starts
    Hash edits;              // the sum of their hashes

    bool from_tiled; // and so it has the rest
    size_t file;     // which of the game's files it is
    ARRAY(Tileset) tilesets;
    ARRAY(TileFrame) frames;
    MapObjects bodies;             // in order of id
    size_t front_layers;           // how many stand in front of the bodies
    int32_t first_column, top_row; // of an infinite map, as Tiled counts
    Vector parallax_origin;
    double overhang;       // how far a tile can reach beyond its cell
    bool leftward, upward; // the order in which tiles are drawn
    Color background;      // or 0
} Map;

enum { MAX_LEGEND = 256, MAX_MAP_CELLS = 4096 * 4096 };

// Columns or rows, from `first` up to but not including `end`.
typedef struct {
    size_t first, end;
} CellRange;

extern const FieldTable MAP_FIELDS, TILE_FIELDS;
extern const Tile EMPTY_TILE;
extern const MapLayer PLAIN_MAP_LAYER;

// A map's cells, legend and objects can be large, and are written only while it loads. They are in
// tracked blocks, which a snapshot does not look at again.
void *map_allocate(Arena *arena, size_t size); // zeroed
void map_free(Arena *arena, void *block, size_t size);
// Gives a layer its cells, all empty.
void map_allocate_cells(const Map *map, MapLayer *layer, Arena *arena);
// Gives back its tracked blocks.
void map_release(Map *map, Arena *arena);

Box map_bounds(const Map *map);
CellRange map_columns(const Map *map, double left, double right);
CellRange map_rows(const Map *map, double top, double bottom);
// The legend's entry with that symbol, or NOT_FOUND.
size_t map_find_symbol(const Map *map, uint32_t symbol);

static inline bool map_has_parallax(const MapLayer *layer) {
    return layer->parallax.x != 1 || layer->parallax.y != 1;
}

static inline size_t map_chunks_along(size_t cells) {
    return (cells + CHUNK_SIDE - 1) / CHUNK_SIDE;
}

static inline size_t map_chunk_index(const Map *map, size_t column, size_t row) {
    return row / CHUNK_SIDE * map_chunks_along(map->columns) + column / CHUNK_SIDE;
}

static inline size_t map_index_in_chunk(size_t column, size_t row) {
    return row % CHUNK_SIDE * CHUNK_SIDE + column % CHUNK_SIDE;
}

static inline Cell map_declared(const Map *map, const MapLayer *layer, size_t column, size_t row) {
    size_t index = row * map->columns + column;
    return layer->cells ? layer->cells[index] : layer->small_cells[index];
}

// As play has left it.
static inline Cell map_get(const Map *map, const MapLayer *layer, size_t column, size_t row) {
    const Cell *chunk = layer->chunks ? layer->chunks[map_chunk_index(map, column, row)] : NULL;
    Cell edit = chunk ? chunk[map_index_in_chunk(column, row)] : 0;
    return edit ? edit & ~CELL_EDITED : map_declared(map, layer, column, row);
}

static inline const Tile *map_tile(const Map *map, Cell cell) {
    return &map->legend.items[cell & CELL_TILE];
}

// The firmest of any layer's.
static inline Solidity map_solidity(const Map *map, size_t column, size_t row) {
    Solidity found = SOLID_NOT;
    for (size_t i = 0; i < map->layers.count && found != SOLID_ALL_ROUND; i++) {
        const MapLayer *layer = &map->layers.items[i];
        if (layer->type != LAYER_OF_TILES || !(layer->solid_by_tile || layer->solid))
            continue;
        Cell cell = map_get(map, layer, column, row);
        Solidity solid = layer->solid_by_tile ? map_tile(map, cell)->solid : layer->solid;
        found = cell && solid ? solid : found;
    }
    return found;
}

// Neighbours share an edge exactly, because each edge is worked out in one way.
static inline Box map_cell(const Map *map, size_t column, size_t row) {
    double width = map->tile_size, height = map->tile_height;
    return (Box){map->x + (double)column * width, map->y + (double)row * height,
                 map->x + (double)(column + 1) * width, map->y + (double)(row + 1) * height};
}
