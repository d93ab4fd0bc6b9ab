// A map that is written as text, one character to a tile.
#pragma once

#include "base/error.h"
#include "sim/map/map.h"

typedef struct {
    int line; // of the text, from 1
    Error error;
} MapFault;

// Fills the cells of a map that has its legend and one layer. Blank lines around the rows are
// ignored, and so is the indentation that they share.
bool map_parse(Map *map, Arena *arena, const char *text, MapFault *fault);
