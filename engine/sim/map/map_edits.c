#include "sim/map/map_edits.h"

#include "base/guard.h"

enum { CHUNK_CELLS = CHUNK_SIDE * CHUNK_SIDE };

static size_t chunk_count(const Map *map) {
    return map_chunks_along(map->columns) * map_chunks_along(map->rows);
}

// What a cell shows, whatever its tile's place in the legend.
static uint64_t meaning_of(const Map *map, Cell cell) {
    return (uint64_t)map_tile(map, cell)->symbol << 32U | (cell & ~CELL_TILE);
}

static Hash hash_of(const Map *map, const MapLayer *layer, MapEdit edit) {
    if (edit.cell == map_declared(map, layer, edit.column, edit.row))
        return 0;
    return hash_integer(hash_integer(layer->identity, (uint64_t)edit.row << 32U | edit.column),
                        meaning_of(map, edit.cell));
}

static Cell *chunk_for(const Map *map, MapLayer *layer, Arena *arena, MapEdit edit) {
    if (!layer->chunks)
        layer->chunks = map_allocate(arena, chunk_count(map) * sizeof(Cell *));
    Cell **chunk = &layer->chunks[map_chunk_index(map, edit.column, edit.row)];
    if (!*chunk) {
        *chunk = map_allocate(arena, CHUNK_CELLS * sizeof(Cell));
        arena_note(arena, chunk, sizeof *chunk);
    }
    return *chunk;
}

void map_set(Map *map, MapLayer *layer, Arena *arena, MapEdit edit) {
    MapEdit before = {edit.column, edit.row, map_get(map, layer, edit.column, edit.row)};
    if (before.cell == edit.cell)
        return;
    map->edits += hash_of(map, layer, edit) - hash_of(map, layer, before);
    bool as_declared = edit.cell == map_declared(map, layer, edit.column, edit.row);
    Cell *place = chunk_for(map, layer, arena, edit) + map_index_in_chunk(edit.column, edit.row);
    *place = as_declared ? 0 : edit.cell | CELL_EDITED;
    arena_note(arena, place, sizeof *place);
}

bool map_next_edit(const Map *map, const MapLayer *layer, size_t *cursor, MapEdit *edit) {
    size_t across = map_chunks_along(map->columns), end = chunk_count(map) * CHUNK_CELLS;
    while (layer->chunks && *cursor < end) {
        guard_spend(1);
        size_t chunk = *cursor / CHUNK_CELLS, within = *cursor % CHUNK_CELLS;
        Cell cell = layer->chunks[chunk] ? layer->chunks[chunk][within] : 0;
        *cursor += layer->chunks[chunk] ? 1 : CHUNK_CELLS;
        if (cell) {
            *edit =
                (MapEdit){chunk % across * CHUNK_SIDE + within % CHUNK_SIDE,
                          chunk / across * CHUNK_SIDE + within / CHUNK_SIDE, cell & ~CELL_EDITED};
            return true;
        }
    }
    return false;
}

void map_drop_edits(Map *map, Arena *arena) {
    for (size_t i = 0; i < map->layers.count; i++) {
        MapLayer *layer = &map->layers.items[i];
        for (size_t chunk = 0; layer->chunks && chunk < chunk_count(map); chunk++)
            map_free(arena, layer->chunks[chunk], CHUNK_CELLS * sizeof(Cell));
        map_free(arena, layer->chunks, chunk_count(map) * sizeof(Cell *));
        layer->chunks = NULL;
    }
    map->edits = 0;
}

// Reloading.

typedef struct {
    Map *map;
    const Map *old;
    Arena *arena;
    size_t *tiles; // each old tile's new index and 1, or 0 until it is looked for
} Carrier;

static size_t new_tile(const Carrier *carrier, size_t tile) {
    uint32_t symbol = carrier->old->legend.items[tile].symbol;
    if (!carrier->tiles[tile])
        carrier->tiles[tile] = map_find_symbol(carrier->map, symbol) + 1;
    return carrier->tiles[tile] - 1;
}

// An infinite map may have grown to the left or upward.
static void carry_layer(const Carrier *carrier, MapLayer *layer, const MapLayer *old_layer) {
    Map *map = carrier->map;
    const Map *old = carrier->old;
    size_t cursor = 0;
    for (MapEdit was; map_next_edit(old, old_layer, &cursor, &was);) {
        size_t tile = new_tile(carrier, was.cell & CELL_TILE);
        MapEdit edit = {was.column + (size_t)(old->first_column - map->first_column),
                        was.row + (size_t)(old->top_row - map->top_row),
                        (Cell)tile | (was.cell & ~CELL_TILE)};
        if (tile != NOT_FOUND && edit.column < map->columns && edit.row < map->rows &&
            meaning_of(map, map_declared(map, layer, edit.column, edit.row)) ==
                meaning_of(old, map_declared(old, old_layer, was.column, was.row)))
            map_set(map, layer, carrier->arena, edit);
    }
}

static MapLayer *same_layer(Map *map, const MapLayer *old_layer) {
    for (size_t i = 0; i < map->layers.count; i++)
        if (map->layers.items[i].identity == old_layer->identity &&
            map->layers.items[i].type == LAYER_OF_TILES)
            return &map->layers.items[i];
    return NULL;
}

void map_carry_edits(Map *map, const Map *old, Arena *arena) {
    size_t size = old->legend.count * sizeof(size_t);
    Carrier carrier = {map, old, arena, arena_zeroed(arena, size)};
    for (size_t i = 0; i < old->layers.count; i++) {
        MapLayer *layer = same_layer(map, &old->layers.items[i]);
        if (layer)
            carry_layer(&carrier, layer, &old->layers.items[i]);
    }
    arena_free(arena, carrier.tiles, size);
}
