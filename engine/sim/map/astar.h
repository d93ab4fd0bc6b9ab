// The cheapest way across a grid, by A*.
#pragma once

#include "base/memory.h"
#include "base/memory/arena.h"

// Cells are numbered row by row from 0.
typedef struct {
    const double *costs; // of entering each cell: 1 or more, or 0 for a wall
    size_t columns, rows;
} CostGrid;

typedef ARRAY(size_t) CellList;

// Fills `route`, which grows in the arena, with the cells from `from` to `to`. It is empty if there
// is no way. A step may be diagonal, unless it would clip the corner of a cell that is a wall or
// that costs more than both of its ends.
void astar_find_path(Arena *arena, const CostGrid *grid, size_t from, size_t to, CellList *route);
