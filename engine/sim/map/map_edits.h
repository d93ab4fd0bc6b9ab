// The cells that play has changed. They are kept apart from the declared ones, so that a new round
// drops them, a reload carries them, and the hash covers them without reading the map. Setting one
// costs the same on a map of any size.
#pragma once

#include "sim/map/map.h"

typedef struct {
    size_t column, row;
    Cell cell;
} MapEdit;

void map_set(Map *map, MapLayer *layer, Arena *arena, MapEdit edit);
// Steps through a layer's edits. `cursor` starts at 0.
bool map_next_edit(const Map *map, const MapLayer *layer, size_t *cursor, MapEdit *edit);
void map_drop_edits(Map *map, Arena *arena);
// Makes the edits of `old` in `map`, except where the author has changed that cell too.
void map_carry_edits(Map *map, const Map *old, Arena *arena);
