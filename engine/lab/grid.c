#include "lab/grid.h"

#include "base/maths.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_LISTED = 256 };

size_t split_text(char *text, char separator, char **parts, size_t most) {
    size_t count = 0;
    for (char *next = text; next; count++) {
        char *part = next;
        next = strchr(part, separator);
        if (next)
            *next++ = '\0';
        if (count < most)
            parts[count] = string_trim(part);
    }
    return count;
}

double without_dust(double value) {
    NumberText rounded;
    string_format(rounded.text, sizeof rounded.text, "%.12g", fabs(value) < 1e-14 ? 0 : value);
    return strtod(rounded.text, NULL);
}

static bool read_range(Dimension *dimension, char *text, Error *error) {
    const Tunable *tunable = dimension->tunable;
    char *parts[3];
    double from = 0, to = 0, count = 0;
    if (tunable->type != TUNABLE_NUMBER)
        return FAIL_VALUE(error, "%s is not a number, so list its values, as in %s=%s,%s",
                          tunable->name.text, tunable->name.text, tunable_text(tunable, 0).text,
                          tunable_text(tunable, tunable->choices.count != 1).text);
    if (split_text(text, ':', parts, 3) != 3)
        return FAIL_VALUE(error, "a range is FROM:TO:COUNT, as in %s=100:200:5",
                          tunable->name.text);
    if (!tunable_parse(tunable, parts[0], &from, error) ||
        !tunable_parse(tunable, parts[1], &to, error))
        return false;
    if (!number_parse(parts[2], &count) || count < 1 || count > MAX_GRID_CELLS ||
        count != floor(count))
        return FAIL_VALUE(error,
                          "the last number is how many values to try, from 1 to %d, not '%s'",
                          MAX_GRID_CELLS, parts[2]);
    for (size_t i = 0; i < (size_t)count; i++)
        *ARRAY_PUSH(&dimension->values) =
            without_dust(lerp(from, to, (double)i / greater(count - 1, 1)));
    return true;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool read_list(Dimension *dimension, char *text, Error *error) {
    char *parts[MOST_LISTED];
    size_t count = split_text(text, ',', parts, MOST_LISTED);
    if (count > MOST_LISTED)
        return FAIL_VALUE(error, "a list has at most %d values", MOST_LISTED);
    for (size_t i = 0; i < count; i++)
        if (!tunable_parse(dimension->tunable, parts[i], ARRAY_PUSH(&dimension->values), error))
            return false;
    if (count > 1)
        qsort(dimension->values.items, count, sizeof(double), ascending);
    return true;
}

static bool read_dimension(Grid *grid, const Tunables *tunables, char *text, Error *error) {
    char *sides[2];
    if (split_text(text, '=', sides, 2) != 2)
        return FAIL_VALUE(error, "it should be NAME=FROM:TO:COUNT, or NAME=A,B,C");
    const Tunable *tunable = tunables_find(tunables, sides[0], error);
    if (!tunable)
        return false;
    if (tunable->type == TUNABLE_CURVE || tunable->type == TUNABLE_COLOR)
        return FAIL_VALUE(error, "a curve or a colour cannot be varied; use --set for %s",
                          sides[0]);
    for (size_t i = 0; i < grid->count; i++)
        if (grid->items[i].tunable == tunable)
            return FAIL_VALUE(error, "%s is varied twice", sides[0]);
    Dimension *dimension = ARRAY_PUSH(grid);
    *dimension = (Dimension){.tunable = tunable};
    return (strchr(sides[1], ':') ? read_range : read_list)(dimension, sides[1], error) &&
           (grid_cells(grid) <= MAX_GRID_CELLS ||
            FAIL_VALUE(error, "the grid has more than the limit of %d cells", MAX_GRID_CELLS));
}

bool grid_add(Grid *grid, const Tunables *tunables, const char *text, Error *error) {
    char *copy = memory_copy_string(text);
    bool read = read_dimension(grid, tunables, copy, error);
    memory_free(copy);
    return read;
}

void grid_free(Grid *grid) {
    for (size_t i = 0; i < grid->count; i++)
        ARRAY_FREE(&grid->items[i].values);
    ARRAY_FREE(grid);
}

size_t grid_cells(const Grid *grid) {
    size_t cells = 1;
    for (size_t i = 0; i < grid->count; i++)
        cells *= grid->items[i].values.count;
    return cells;
}

size_t grid_index(const Grid *grid, size_t cell, size_t dimension) {
    for (size_t i = grid->count - 1; i > dimension; i--)
        cell /= grid->items[i].values.count;
    return cell % grid->items[dimension].values.count;
}

Setting grid_setting(const Grid *grid, size_t cell, size_t dimension) {
    const Dimension *along = &grid->items[dimension];
    double value = along->values.items[grid_index(grid, cell, dimension)];
    return (Setting){along->tunable->name, tunable_text(along->tunable, value)};
}
