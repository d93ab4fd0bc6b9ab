// Reads each line as a --vary for Flappy. Every value of a grid must read back as itself.
#include "lab/grid.h"
#include "runtime/session/session.h"

#include <stdlib.h>

enum { MOST_LINES = 8 };

static void check_cell(const Grid *grid, size_t cell) {
    for (size_t along = 0; along < grid->count; along++) {
        const Dimension *dimension = &grid->items[along];
        double value = 0;
        if (!tunable_parse(dimension->tunable, grid_setting(grid, cell, along).value.text, &value,
                           &(Error){0}) ||
            value != dimension->values.items[grid_index(grid, cell, along)])
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    Session *session = session_open(&(Launch){.games = {(const char *[]){"flappy"}, 1}}, &error);
    if (!session)
        abort();
    Text text = {0};
    text_add(&text, data, size);
    char *lines[MOST_LINES];
    size_t count = text.bytes ? split_text(text.bytes, '\n', lines, MOST_LINES) : 0;
    Grid grid = {0};
    bool read = count <= MOST_LINES;
    for (size_t i = 0; read && i < count; i++)
        read = grid_add(&grid, game_tunables(session_game(session)), lines[i], &error);
    if (read) {
        check_cell(&grid, 0);
        check_cell(&grid, grid_cells(&grid) / 2);
        check_cell(&grid, grid_cells(&grid) - 1);
    }
    grid_free(&grid);
    text_free(&text);
    session_close(session);
    return 0;
}
