#include "sim/map/astar.h"

#include "base/guard.h"
#include "base/maths.h"

#define DIAGONAL 1.4142135623730951

typedef struct {
    double cost; // of the cheapest way here that is known
    size_t next; // on that way
    bool reached, closed;
} Visit;

typedef struct {
    double estimate; // the cost so far, and the least that can remain
    size_t cell;
} OpenCell;

// It runs from the end to the start, so that following `next` gives the route in order.
typedef struct {
    Arena *arena;
    const CostGrid *grid;
    size_t goal;
    Visit *visits;
    ARRAY(OpenCell) heap;
} Search;

static void heap_push(Search *search, OpenCell cell) {
    size_t at = search->heap.count;
    *ARENA_PUSH(search->arena, &search->heap) = cell;
    OpenCell *heap = search->heap.items;
    for (; at > 0 && heap[(at - 1) / 2].estimate > cell.estimate; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = cell;
}

static size_t heap_pop(Search *search) {
    OpenCell *heap = search->heap.items, best = heap[0], last = heap[--search->heap.count];
    size_t at = 0;
    for (size_t child = 1; child < search->heap.count; at = child, child = 2 * at + 1) {
        child += child + 1 < search->heap.count && heap[child + 1].estimate < heap[child].estimate;
        if (heap[child].estimate >= last.estimate)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return best.cell;
}

static double gap(size_t a, size_t b) {
    return (double)(a > b ? a - b : b - a);
}

static void relax(Search *search, size_t cell, size_t next, double cost) {
    Visit *visit = &search->visits[cell];
    if (visit->reached && (visit->closed || visit->cost <= cost))
        return;
    *visit = (Visit){cost, next, true, false};
    size_t columns = search->grid->columns;
    double across = gap(cell % columns, search->goal % columns);
    double down = gap(cell / columns, search->goal / columns);
    double least_left = greater(across, down) + (DIAGONAL - 1) * lesser(across, down);
    heap_push(search, (OpenCell){cost + least_left, cell});
}

static bool in_the_way(double cost, double costlier_end) {
    return cost == 0 || cost > costlier_end;
}

// Tries the step that ends in `cell`, from the neighbour at `column` and `row`.
static void relax_step(Search *search, size_t cell, size_t column, size_t row) {
    const CostGrid *grid = search->grid;
    size_t neighbour = row * grid->columns + column;
    if (column >= grid->columns || row >= grid->rows || grid->costs[neighbour] == 0)
        return;
    size_t beside = cell - cell % grid->columns + column;
    size_t above = row * grid->columns + cell % grid->columns;
    bool diagonal = beside != cell && above != cell;
    double costlier_end = greater(grid->costs[cell], grid->costs[neighbour]);
    if (diagonal && (in_the_way(grid->costs[beside], costlier_end) ||
                     in_the_way(grid->costs[above], costlier_end)))
        return;
    relax(search, neighbour, cell,
          search->visits[cell].cost + grid->costs[cell] * (diagonal ? DIAGONAL : 1));
}

static void expand(Search *search, size_t cell) {
    if (search->visits[cell].closed)
        return;
    search->visits[cell].closed = true;
    guard_spend(50);
    size_t column = cell % search->grid->columns, row = cell / search->grid->columns;
    // Going left of 0 wraps round, to a number that is off the grid too.
    for (size_t i = 0; i < 9; i++)
        relax_step(search, cell, column + i % 3 - 1, row + i / 3 - 1);
}

void astar_find_path(Arena *arena, const CostGrid *grid, size_t from, size_t to, CellList *route) {
    size_t size = grid->columns * grid->rows * sizeof(Visit);
    Search search = {arena, grid, from, arena_zeroed(arena, size), {0}};
    if (grid->costs[to] != 0)
        relax(&search, to, to, 0);
    while (search.heap.count > 0 && !search.visits[from].closed)
        expand(&search, heap_pop(&search));
    route->count = 0;
    for (size_t cell = from; search.visits[from].closed; cell = search.visits[cell].next) {
        *ARENA_PUSH(arena, route) = cell;
        if (cell == to)
            break;
    }
    ARENA_ARRAY_FREE(arena, &search.heap);
    arena_free(arena, search.visits, size);
}
