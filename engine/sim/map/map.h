// A tile map: a grid written as text, one character to a tile. It is part of the rules, so play
// never changes it; whatever can break or be collected is a body, which a marker puts in place.
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "base/memory/arena.h"
#include "sim/collide/box.h"
#include "sim/field.h"

typedef enum { SOLID_NOT, SOLID_ALL_ROUND, SOLID_ON_TOP } Solidity;

// One entry of the legend.
typedef struct {
    uint32_t symbol;
    Solidity solid;
    AssetId sprite;
    Color color;
    double frame;
    size_t kind; // of the body that starts here, or NOT_FOUND
} Tile;

typedef struct {
    Name name;
    double x, y, tile_size; // of the top left corner
    ARRAY(Tile) legend;     // the first is the empty tile
    size_t columns, rows;
    ARRAY(uint8_t) cells;    // indices into the legend, row by row
    ARRAY(uint32_t) markers; // the cells in which a body starts
} Map;

enum { MAX_LEGEND = 256, MAX_MAP_CELLS = 4096 * 4096 };

// Columns or rows, from `first` up to but not including `end`.
typedef struct {
    size_t first, end;
} CellRange;

extern const FieldTable MAP_FIELDS, TILE_FIELDS;
extern const Tile EMPTY_TILE;

typedef struct {
    int line; // of the text, from 1
    Error error;
} MapFault;

// Fills the cells of a map that has its legend. Blank lines around the rows are ignored, and so is
// the indentation that they share.
bool map_parse(Map *map, Arena *arena, const char *text, MapFault *fault);
// Gives back the cells and markers.
void map_release(Map *map, Arena *arena);

Box map_bounds(const Map *map);
CellRange map_columns(const Map *map, double left, double right);
CellRange map_rows(const Map *map, double top, double bottom);

static inline const Tile *map_tile(const Map *map, size_t column, size_t row) {
    return &map->legend.items[map->cells.items[row * map->columns + column]];
}

// Neighbours share an edge exactly, because each edge is worked out in one way.
static inline Box map_cell(const Map *map, size_t column, size_t row) {
    double size = map->tile_size;
    return (Box){map->x + (double)column * size, map->y + (double)row * size,
                 map->x + (double)(column + 1) * size, map->y + (double)(row + 1) * size};
}
