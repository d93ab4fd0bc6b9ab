#include "lab/explore/traps.h"

enum { TRIES_AT_REST = 8, TRIES_IN_AIR = 1 };

typedef struct {
    bool escapes;
    uint32_t last_link; // that leads here, plus 1
    uint32_t group;     // as in union-find
    bool doubtful;      // for the group's root, as is the next
    uint32_t deepest;   // plus 1
} CellStatus;

// Spreads backward along the links from every safe cell.
static void find_escapes(const Archive *archive, CellStatus *statuses) {
    uint32_t *earlier = memory_zeroed((archive->links.count + 1) * sizeof *earlier);
    CellIndices open = {0};
    for (uint32_t i = 0; i < archive->links.count; i++) {
        earlier[i] = statuses[archive->links.items[i].to].last_link;
        statuses[archive->links.items[i].to].last_link = i + 1;
    }
    for (uint32_t i = 0; i < archive->cells.count; i++)
        if ((statuses[i].escapes = archive->cells.items[i].safe))
            *ARRAY_PUSH(&open) = i;
    while (open.count > 0) {
        for (uint32_t link = statuses[open.items[--open.count]].last_link; link;
             link = earlier[link - 1]) {
            uint32_t from = archive->links.items[link - 1].from;
            if (!statuses[from].escapes)
                *ARRAY_PUSH(&open) = from;
            statuses[from].escapes = true;
        }
    }
    ARRAY_FREE(&open);
    memory_free(earlier);
}

static uint32_t root_of(CellStatus *statuses, uint32_t cell) {
    while (statuses[cell].group != cell)
        cell = statuses[cell].group = statuses[statuses[cell].group].group;
    return cell;
}

static void group_the_rest(const Archive *archive, CellStatus *statuses) {
    for (uint32_t i = 0; i < archive->cells.count; i++)
        statuses[i].group = i;
    for (size_t i = 0; i < archive->links.count; i++) {
        CellLink link = archive->links.items[i];
        if (!statuses[link.from].escapes) {
            uint32_t root = root_of(statuses, link.to);
            statuses[root_of(statuses, link.from)].group = root;
        }
    }
}

static void weigh(const Archive *archive, uint32_t index, CellStatus *root) {
    const ArchiveCell *cells = archive->cells.items, *cell = &cells[index];
    root->doubtful |= cell->tries < (cell->at_rest ? TRIES_AT_REST : TRIES_IN_AIR);
    if (cell->at_rest &&
        (!root->deepest || cell->location.at.y > cells[root->deepest - 1].location.at.y))
        root->deepest = index + 1;
}

CellIndices traps_find(const Archive *archive) {
    CellStatus *statuses = memory_zeroed(archive->cells.count * sizeof *statuses);
    find_escapes(archive, statuses);
    group_the_rest(archive, statuses);
    for (uint32_t i = 0; i < archive->cells.count; i++)
        if (!statuses[i].escapes)
            weigh(archive, i, &statuses[root_of(statuses, i)]);
    CellIndices traps = {0};
    for (uint32_t i = 0; i < archive->cells.count; i++)
        if (statuses[i].deepest && !statuses[i].doubtful)
            *ARRAY_PUSH(&traps) = statuses[i].deepest - 1;
    memory_free(statuses);
    return traps;
}
