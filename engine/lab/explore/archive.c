#include "lab/explore/archive.h"

enum { MOST_NODES = 2000000, MOST_MOVES = 4000000, MOST_LINKS = 2000000 };
enum { COST_IN_AIR = 6, COST_OUT_OF_PLAY = 12 };

typedef struct IndexSlot {
    Hash key;
    uint32_t index; // plus 1, so that 0 is an empty slot
} IndexSlot;

static IndexSlot *slot_for(const IndexTable *table, Hash key) {
    size_t at = key & (table->capacity - 1);
    while (table->slots[at].index && table->slots[at].key != key)
        at = (at + 1) & (table->capacity - 1);
    return &table->slots[at];
}

static void grow(IndexTable *table) {
    IndexTable old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 256;
    table->slots = memory_zeroed(table->capacity * sizeof(IndexSlot));
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].index)
            *slot_for(table, old.slots[i].key) = old.slots[i];
    memory_free(old.slots);
}

uint32_t index_table_put(IndexTable *table, Hash key, uint32_t fresh) {
    if (2 * table->count >= table->capacity)
        grow(table);
    IndexSlot *slot = slot_for(table, key);
    if (!slot->index) {
        *slot = (IndexSlot){key, fresh + 1};
        table->count++;
    }
    return slot->index - 1;
}

static bool is_new(IndexTable *table, Hash key) {
    size_t count = table->count;
    index_table_put(table, key, 0);
    return table->count > count;
}

void index_table_free(IndexTable *table) {
    memory_free(table->slots);
    *table = (IndexTable){0};
}

// Choosing. Among equals the newest cell goes first, since it lies furthest on.

static bool precedes(Candidate a, Candidate b) {
    return a.cost != b.cost ? a.cost < b.cost : a.cell > b.cell;
}

static uint32_t cost_of_try(const ArchiveCell *cell) {
    return !cell->in_play ? COST_OUT_OF_PLAY : cell->at_rest ? 1 : COST_IN_AIR;
}

static void offer(Archive *archive, Tier tier, Candidate candidate) {
    size_t at = archive->heaps[tier].count;
    *ARRAY_PUSH(&archive->heaps[tier]) = candidate;
    Candidate *heap = archive->heaps[tier].items;
    for (; at > 0 && precedes(candidate, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = candidate;
}

static Candidate take_first(Archive *archive, Tier tier) {
    Candidate *heap = archive->heaps[tier].items, first = heap[0];
    size_t count = --archive->heaps[tier].count, at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && precedes(heap[child + 1], heap[child]);
        if (!precedes(heap[child], heap[count]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return first;
}

uint32_t archive_choose(Archive *archive, Tier tier, NodeId *node) {
    tier = archive->heaps[tier].count > 0 ? tier : TIER_CELLS;
    Candidate chosen = take_first(archive, tier);
    while (tier == TIER_LEADERS && chosen.detail != archive->cells.items[chosen.cell].leaders)
        chosen = take_first(archive, tier);
    ArchiveCell *cell = &archive->cells.items[chosen.cell];
    *node = tier == TIER_CELLS ? cell->node : tier == TIER_LEADERS ? cell->leader : chosen.detail;
    cell->tries += tier == TIER_CELLS;
    chosen.cost += cost_of_try(cell);
    offer(archive, tier, chosen);
    return chosen.cell;
}

// Adding.

void archive_open(Archive *archive) {
    *archive = (Archive){0};
    *ARRAY_PUSH(&archive->nodes) = (TrajectoryNode){.parent = NO_NODE};
    *ARRAY_PUSH(&archive->cells) =
        (ArchiveCell){.at_rest = true, .safe = true, .state = UINT32_MAX};
    offer(archive, TIER_CELLS, (Candidate){0});
}

void archive_free(Archive *archive) {
    ARRAY_FREE(&archive->nodes);
    ARRAY_FREE(&archive->moves);
    ARRAY_FREE(&archive->cells);
    ARRAY_FREE(&archive->links);
    index_table_free(&archive->cell_index);
    index_table_free(&archive->variant_index);
    index_table_free(&archive->link_index);
    for (size_t tier = 0; tier < TIER_COUNT; tier++)
        ARRAY_FREE(&archive->heaps[tier]);
}

bool archive_is_full(const Archive *archive) {
    return archive->nodes.count > MOST_NODES || archive->moves.count > MOST_MOVES ||
           archive->links.count > MOST_LINKS;
}

NodeId archive_node_at(Archive *archive, ArchiveCursor *cursor, Tick tick) {
    if (archive->nodes.items[cursor->last].end == tick)
        return cursor->last;
    if (cursor->first_move == UINT32_MAX)
        cursor->first_move = (uint32_t)archive->moves.count;
    size_t count = trajectory_find(cursor->trajectory, tick);
    while (archive->moves.count < cursor->first_move + count) {
        Move move = cursor->trajectory->moves.items[archive->moves.count - cursor->first_move];
        *ARRAY_PUSH(&archive->moves) = move;
    }
    *ARRAY_PUSH(&archive->nodes) =
        (TrajectoryNode){cursor->last, cursor->first_move, (uint32_t)count, tick};
    return cursor->last = (NodeId)archive->nodes.count - 1;
}

static void link_to(Archive *archive, ArchiveCursor *cursor, uint32_t to) {
    ArchiveCell *from = &archive->cells.items[cursor->cell];
    const ArchiveCell *next = &archive->cells.items[to];
    CellLink link = {cursor->cell, to};
    cursor->cell = to;
    if (!cursor->links || link.from == to)
        return;
    from->safe |= from->state != next->state || from->location.map != next->location.map;
    if (is_new(&archive->link_index, hash_integer(hash_integer(HASH_START, link.from), to)))
        *ARRAY_PUSH(&archive->links) = link;
}

static void add_cell(Archive *archive, NodeId node, const Observation *observation) {
    uint32_t index = (uint32_t)archive->cells.count;
    ArchiveCell cell = {observation->key,
                        observation->progress,
                        observation->location,
                        node,
                        node,
                        observation->gain,
                        .state = (uint32_t)observation->index,
                        .in_play = observation->in_play,
                        .at_rest = observation->at_rest};
    *ARRAY_PUSH(&archive->cells) = cell;
    offer(archive, TIER_CELLS, (Candidate){cost_of_try(&cell) / 2, index, 0});
    offer(archive, TIER_LEADERS, (Candidate){cost_of_try(&cell), index, 0});
    is_new(&archive->variant_index, hash_integer(observation->key, observation->progress));
}

static bool revisit(Archive *archive, ArchiveCursor *cursor, const Observation *observation,
                    bool drifts) {
    ArchiveCell *cell = &archive->cells.items[cursor->cell];
    Candidate candidate = {cost_of_try(cell) / 2, cursor->cell, 0};
    if (observation->progress == cell->progress &&
        observation->tick + 4 < archive->nodes.items[cell->node].end)
        cell->node = archive_node_at(archive, cursor, observation->tick);
    if (observation->gain > cell->gain || (drifts && observation->gain == cell->gain))
        cell->leader = archive_node_at(archive, cursor, observation->tick);
    if (observation->gain > cell->gain) {
        cell->gain = observation->gain;
        candidate.detail = ++cell->leaders;
        offer(archive, TIER_LEADERS, candidate);
    }
    if (!is_new(&archive->variant_index, hash_integer(observation->key, observation->progress)))
        return false;
    candidate.detail = archive_node_at(archive, cursor, observation->tick);
    offer(archive, TIER_VARIANTS, candidate);
    return true;
}

bool archive_add(Archive *archive, ArchiveCursor *cursor, const Observation *observation,
                 bool drifts) {
    uint32_t fresh = (uint32_t)archive->cells.count;
    uint32_t index = index_table_put(&archive->cell_index, observation->key, fresh);
    if (index == fresh)
        add_cell(archive, archive_node_at(archive, cursor, observation->tick), observation);
    link_to(archive, cursor, index);
    archive->cells.items[index].safe |= observation->arriving || !observation->in_play;
    return index == fresh || revisit(archive, cursor, observation, drifts);
}

void archive_trajectory(const Archive *archive, NodeId node, Trajectory *trajectory) {
    ARRAY(NodeId) line = {0};
    for (NodeId id = node; id != 0; id = archive->nodes.items[id].parent)
        *ARRAY_PUSH(&line) = id;
    trajectory->moves.count = 0;
    trajectory->end = 0;
    while (line.count > 0) {
        const TrajectoryNode *next = &archive->nodes.items[line.items[--line.count]];
        for (size_t i = next->first_move; i < next->first_move + next->move_count; i++)
            if (archive->moves.items[i].after >= trajectory->end)
                trajectory_add(trajectory, archive->moves.items[i]);
        trajectory->end = next->end;
    }
    ARRAY_FREE(&line);
}
