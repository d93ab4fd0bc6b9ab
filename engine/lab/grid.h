// The values that a sweep tries: every combination of a few tunables, the last changing fastest.
#pragma once

#include "script/tunables.h"

enum { MAX_GRID_CELLS = 100000 };

typedef struct {
    const Tunable *tunable;
    ARRAY(double) values; // in order, upward or downward
} Dimension;

typedef ARRAY(Dimension) Grid;

// Reads NAME=FROM:TO:COUNT or NAME=A,B,C. The tunables must outlive the grid.
bool grid_add(Grid *grid, const Tunables *tunables, const char *text, Error *error);
void grid_free(Grid *grid);
size_t grid_cells(const Grid *grid);
// Which of that dimension's values a cell has.
size_t grid_index(const Grid *grid, size_t cell, size_t dimension);
Setting grid_setting(const Grid *grid, size_t cell, size_t dimension);

// Cuts `text` at each `separator`, in place, and trims the parts. Gives how many there are, which
// may be more than `most`.
size_t split_text(char *text, char separator, char **parts, size_t most);
// Without the dust that binary fractions leave, so that 0.1 + 0.2 reads as 0.3.
double without_dust(double value);
