#include "sim/map/map.h"

#include "base/guard.h"
#include "base/maths.h"

#include <string.h>

static const Field MAP_ITEMS[] = {
    FIELD(Map, x, .min = -1e6, .max = 1e6),
    FIELD(Map, y, .min = -1e6, .max = 1e6),
    FIELD(Map, tile_size, .min = 1, .max = 10000),
};

static const Field TILE_ITEMS[] = {
    FIELD(Tile, sprite, .type = FIELD_IMAGE),
    FIELD(Tile, color, .type = FIELD_COLOR),
    FIELD(Tile, frame, .flags = FIELD_WHOLE, .max = 1e6),
};

const FieldTable MAP_FIELDS = FIELD_TABLE("a map", MAP_ITEMS);
const FieldTable TILE_FIELDS = FIELD_TABLE("a tile", TILE_ITEMS);
const Tile EMPTY_TILE = {.symbol = '.', .kind = NOT_FOUND};
const MapLayer PLAIN_MAP_LAYER = {
    .visible = true, .parallax = {1, 1}, .tint = COLOR_WHITE, .solid_by_tile = true};

void *map_allocate(Arena *arena, size_t size) {
    guard_spend(size / 16);
    return memset(arena_tracked(arena, NULL, 0, size), 0, size);
}

void map_free(Arena *arena, void *block, size_t size) {
    if (block && size)
        arena_tracked(arena, block, size, 0);
}

void map_allocate_cells(const Map *map, MapLayer *layer, Arena *arena) {
    if (map->from_tiled)
        layer->cells = map_allocate(arena, map->columns * map->rows * sizeof(Cell));
    else
        layer->small_cells = map_allocate(arena, map->columns * map->rows);
}

void map_release(Map *map, Arena *arena) {
    for (size_t i = 0; i < map->layers.count; i++) {
        MapLayer *layer = &map->layers.items[i];
        map_free(arena, layer->cells, map->columns * map->rows * sizeof(Cell));
        map_free(arena, layer->small_cells, map->columns * map->rows);
        TRACKED_FREE(arena, &layer->pictures);
    }
    TRACKED_FREE(arena, &map->legend);
    TRACKED_FREE(arena, &map->markers);
    TRACKED_FREE(arena, &map->frames);
    TRACKED_FREE(arena, &map->bodies);
    *map = (Map){.name = map->name};
}

size_t map_find_symbol(const Map *map, uint32_t symbol) {
    guard_spend(map->legend.count);
    for (size_t i = map->legend.count; i-- > 0;) // backwards, so that a legend can redefine '.'
        if (map->legend.items[i].symbol == symbol)
            return i;
    return symbol == ' ' ? 0 : NOT_FOUND;
}

Box map_bounds(const Map *map) {
    Box last = map_cell(map, map->columns - 1, map->rows - 1);
    return (Box){map->x, map->y, last.right, last.bottom};
}

static CellRange cells_between(double from, double to, size_t count) {
    return (CellRange){(size_t)clamp(from, 0, (double)count),
                       (size_t)clamp(to + 1, 0, (double)count)};
}

CellRange map_columns(const Map *map, double left, double right) {
    double size = map->tile_size;
    return cells_between((left - map->x) / size, (right - map->x) / size, map->columns);
}

CellRange map_rows(const Map *map, double top, double bottom) {
    double size = map->tile_height;
    return cells_between((top - map->y) / size, (bottom - map->y) / size, map->rows);
}
