#include "sim/map/map_text.h"

#include "base/guard.h"
#include "base/text.h"

enum { ASCII_COUNT = 128 };

typedef struct {
    const char *start, *end, *next; // `end` is before any white space that trails
    size_t indent;
    size_t width;  // in characters, with the indentation
    size_t padded; // the same, with the white space that trails
} Line;

// What the rows have in common.
typedef struct {
    const char *first;
    int first_line;
    size_t rows, indent;
    size_t widest, usual, narrowest; // the narrowest may count white space as tiles
} TextBounds;

static bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

static Line line_at(const char *start) {
    const char *stop = start + strcspn(start, "\r\n");
    Line line = {.start = start, .end = stop, .next = stop, .indent = strspn(start, " \t")};
    line.next += stop[0] == '\r' && stop[1] == '\n' ? 2 : *stop != '\0';
    while (line.end > start && is_blank(line.end[-1]))
        line.end--;
    for (const char *at = start; at < line.end; at++)
        line.width += ((uint8_t)*at & 0xC0U) != 0x80; // a byte that begins a character
    line.padded = line.width + (size_t)(stop - line.end);
    return line;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static TextBounds text_bounds(const char *text) {
    TextBounds bounds = {.first = text, .first_line = 1, .indent = SIZE_MAX, .narrowest = SIZE_MAX};
    size_t seen = 0, narrowest = SIZE_MAX, votes = 0;
    for (Line line = line_at(text); *line.start; line = line_at(line.next)) {
        if (line.width == 0 && seen == 0) {
            bounds.first = line.next;
            bounds.first_line++;
            continue;
        }
        seen++;
        narrowest = smaller(narrowest, line.padded);
        if (line.width == 0)
            continue;
        bounds.rows = seen;
        bounds.narrowest = narrowest;
        bounds.indent = smaller(bounds.indent, line.indent);
        bounds.widest = line.width > bounds.widest ? line.width : bounds.widest;
        if (votes == 0) // a width that most rows have wins this count
            bounds.usual = line.width;
        votes = line.width == bounds.usual ? votes + 1 : votes - 1;
    }
    return bounds;
}

static bool blame_ragged_row(const TextBounds *bounds, MapFault *fault) {
    Line line = line_at(bounds->first);
    size_t row = 0;
    for (; line.width <= bounds->usual && line.padded >= bounds->usual; row++)
        line = line_at(line.next);
    fault->line = bounds->first_line + (int)row;
    return FAIL(&fault->error, "row %zu has %zu tiles where others have %zu; '.' is an empty tile",
                row + 1, line.width - smaller(line.width, bounds->indent),
                bounds->usual - bounds->indent);
}

static size_t find_wide_symbol(const Map *map, const char *symbol, const char **after) {
    size_t tile = map_find_symbol(map, utf8_next(&symbol));
    *after = symbol;
    return tile;
}

static bool blame_symbol(const char *symbol, size_t row, size_t column, Error *error) {
    const char *end = symbol;
    uint32_t code = utf8_next(&end);
    if (code > ' ' && code < 0x7F)
        return FAIL(error, "row %zu, column %zu: '%c' is not in the legend", row + 1, column + 1,
                    *symbol);
    return FAIL(error, "row %zu, column %zu: '%.*s' (U+%04X) is not in the legend", row + 1,
                column + 1, (int)(end - symbol), symbol, code);
}

// `ascii` has the tile of each of the first 128 characters.
static bool fill_row(Map *map, Arena *arena, const size_t *ascii, Line line, size_t row,
                     Error *error) {
    uint8_t *cells = map->layers.items[0].small_cells + row * map->columns;
    const Tile *legend = map->legend.items;
    const char *at = line.start;
    for (size_t column = 0, columns = map->columns; at < line.end; column++) {
        const char *here = at++;
        size_t tile =
            (uint8_t)*here < ASCII_COUNT ? ascii[(uint8_t)*here] : find_wide_symbol(map, here, &at);
        if (tile == NOT_FOUND || column == columns)
            return blame_symbol(here, row, column, error);
        cells[column] = (uint8_t)tile;
        if (legend[tile].kind != NOT_FOUND)
            *TRACKED_PUSH(arena, &map->markers) = (uint32_t)(row * columns + column);
    }
    return true;
}

bool map_parse(Map *map, Arena *arena, const char *text, MapFault *fault) {
    TextBounds bounds = text_bounds(text);
    fault->line = 1;
    if (bounds.rows == 0)
        return FAIL(&fault->error, "there are no rows");
    if (bounds.narrowest < bounds.widest)
        return blame_ragged_row(&bounds, fault);
    map->rows = bounds.rows;
    map->columns = bounds.widest - bounds.indent;
    if (map->columns > MAX_MAP_CELLS / map->rows)
        return FAIL(&fault->error, "there are more than the limit of %d tiles", MAX_MAP_CELLS);
    map_allocate_cells(map, map->layers.items, arena);
    size_t ascii[ASCII_COUNT];
    for (uint32_t symbol = 0; symbol < ASCII_COUNT; symbol++)
        ascii[symbol] = map_find_symbol(map, symbol);
    Line line = {.next = bounds.first};
    for (size_t row = 0; row < map->rows; row++) {
        guard_spend(map->columns);
        line = line_at(line.next);
        line.start += bounds.indent;
        fault->line = bounds.first_line + (int)row;
        if (!fill_row(map, arena, ascii, line, row, &fault->error))
            return false;
    }
    return true;
}
