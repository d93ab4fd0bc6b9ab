#include "lab/explore/finding_log.h"

#include "lab/explore/traps.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_FINDINGS = 20000, MOST_ERRORS = 50, CELLS_BETWEEN_LEAKS = 12 };

static const Rules *rules_of(const FindingLog *log) {
    return log->observer->world->rules;
}

static Finding *find_or_add(FindingLog *log, const Observation *observation, Name name) {
    uint32_t fresh = (uint32_t)log->findings.count;
    uint32_t index = index_table_put(&log->index, observation->key, fresh);
    if (index == fresh)
        *ARRAY_PUSH(&log->findings) =
            (Finding){observation->kind,     observation->key, observation->index, name,
                      observation->location, .node = NO_NODE};
    return &log->findings.items[index];
}

static size_t list(FindingLog *log, ObservationKind kind, size_t index, Name name) {
    Observation observation = {kind, observation_key(kind, index), .index = index};
    const Finding *finding = find_or_add(log, &observation, name);
    return (size_t)(finding - log->findings.items);
}

static bool refuse_goal(const Rules *rules, const char *name, Error *error) {
    Suggestion suggestion = SUGGEST_NAMED(&rules->states, name);
    for (size_t i = 0; i < rules->layout.maps.count; i++)
        suggest_offer(&suggestion, rules->layout.maps.items[i].name.text);
    for (size_t i = 0; i < rules->kinds.count; i++)
        if (kind_is_thing(rules, i))
            suggest_offer(&suggestion, rules->kinds.items[i].name.text);
    return FAIL_VALUE(error, "no state, map or body to touch is named '%s'%s", name,
                      suggest_hint(&suggestion));
}

static bool choose_goal(FindingLog *log, const char *name, Error *error) {
    const Rules *rules = rules_of(log);
    Goal declared = log->observer->traits->goal;
    size_t state = name ? FIND_NAMED(&rules->states, name) : declared.state;
    size_t map = name ? FIND_NAMED(&rules->layout.maps, name) : NOT_FOUND;
    size_t kind = name ? FIND_NAMED(&rules->kinds, name) : NOT_FOUND;
    if (state != NOT_FOUND) {
        log->goal = state;
    } else if (map != NOT_FOUND) {
        log->goal = rules->states.count + map;
    } else if (kind != NOT_FOUND && kind_is_thing(rules, kind)) {
        log->goal_kind = kind;
        log->goal = list(log, OBSERVED_GOAL, 1, name_of(path_format("the body '%s'", name).text));
    } else if (!name && declared.has_test) {
        log->goal = list(log, OBSERVED_GOAL, 0, name_of("the script's goal"));
    }
    return !name || log->goal != NOT_FOUND || refuse_goal(rules, name, error);
}

bool finding_log_open(FindingLog *log, const Observer *observer, const char *goal, Error *error) {
    *log = (FindingLog){.goal = NOT_FOUND, .goal_kind = NOT_FOUND, .observer = observer};
    const Rules *rules = rules_of(log);
    for (size_t i = 0; i < rules->states.count; i++)
        list(log, OBSERVED_STATE, i, rules->states.items[i].name);
    for (size_t i = 0; i < rules->layout.maps.count; i++)
        list(log, OBSERVED_MAP, i, rules->layout.maps.items[i].name);
    return choose_goal(log, goal, error);
}

void finding_log_free(FindingLog *log) {
    ARRAY_FREE(&log->findings);
    index_table_free(&log->index);
}

// Adding. The observer's game may be in any state by now, so only its rules are read.

static Finding *find_leak(FindingLog *log, const Observation *observation) {
    double near =
        CELLS_BETWEEN_LEAKS * observer_cell_size(log->observer, observation->location.map);
    for (size_t i = 0; i < log->findings.count; i++) {
        Finding *leak = &log->findings.items[i];
        Vector apart = vector_minus(leak->location.at, observation->location.at);
        if (leak->kind == OBSERVED_LEAK && leak->key == observation->key &&
            vector_dot(apart, apart) < near * near)
            return leak;
    }
    *ARRAY_PUSH(&log->findings) =
        (Finding){OBSERVED_LEAK, observation->key, .name = {"left the world"}};
    return &log->findings.items[log->findings.count - 1];
}

static Finding *finding_for(FindingLog *log, const Observation *observation) {
    bool crowded = log->findings.count >= MOST_FINDINGS;
    if (observation->kind == OBSERVED_STATE || observation->kind == OBSERVED_MAP)
        return find_or_add(log, observation, (Name){""});
    if (observation->kind == OBSERVED_GOAL)
        return log->goal != NOT_FOUND && log->findings.items[log->goal].key == observation->key
                   ? &log->findings.items[log->goal]
                   : NULL;
    if (crowded || (observation->kind == OBSERVED_ERROR && log->errors >= MOST_ERRORS))
        return NULL;
    if (observation->kind == OBSERVED_LEAK)
        return find_leak(log, observation);
    return find_or_add(log, observation,
                       observation->kind == OBSERVED_ERROR
                           ? name_of("error")
                           : rules_of(log)->kinds.items[observation->index].name);
}

static bool arrive(Finding *finding, Archive *archive, ArchiveCursor *cursor,
                   const Observation *observation) {
    bool first = !finding->reached;
    if (first || observation->tick < finding->tick) {
        finding->key = observation->key;
        finding->reached = true;
        finding->tick = observation->tick;
        finding->location = observation->location;
        finding->node = archive_node_at(archive, cursor, observation->tick);
    }
    return first;
}

bool finding_log_add(FindingLog *log, Archive *archive, ArchiveCursor *cursor,
                     const Observation *observation, const Error *error) {
    Finding *finding = finding_for(log, observation);
    if (observation->kind == OBSERVED_ERROR || observation->kind == OBSERVED_LEAK)
        archive->cells.items[cursor->cell].safe |= cursor->links; // it is not also a trap
    if (!finding || !observation->reached)
        return false;
    if (observation->kind == OBSERVED_ERROR &&
        (!finding->reached || observation->tick < finding->tick))
        finding->error = *error;
    log->errors += observation->kind == OBSERVED_ERROR && !finding->reached;
    if (observation->kind == OBSERVED_THING && observation->index == log->goal_kind)
        arrive(&log->findings.items[log->goal], archive, cursor, observation);
    return arrive(finding, archive, cursor, observation);
}

// Reporting.

static void add_markers(const Rules *rules, size_t index, Findings *findings) {
    const Map *map = &rules->layout.maps.items[index];
    for (size_t i = 0; i < map_placing_count(map) && findings->count < MOST_FINDINGS; i++) {
        Placing placing = map_placing(map, i);
        size_t kind = placing.kind;
        Location location = {index, placing.at};
        if (kind_is_thing(rules, kind))
            *ARRAY_PUSH(findings) = (Finding){
                OBSERVED_THING, 0, kind, rules->kinds.items[kind].name, location, .node = NO_NODE};
    }
}

// With no rounds to go by, a later state that never leads anywhere is an ending, and no trap.
static bool is_ending(const Archive *archive, const GameTraits *traits, uint32_t state) {
    bool ending = !traits->has_rounds && state != 0;
    for (size_t i = 0; i < archive->links.count && ending; i++) {
        const ArchiveCell *from = &archive->cells.items[archive->links.items[i].from];
        const ArchiveCell *to = &archive->cells.items[archive->links.items[i].to];
        ending =
            from->state != state || (to->state == state && to->location.map == from->location.map);
    }
    return ending;
}

static void add_traps(const Archive *archive, const GameTraits *traits, Findings *findings) {
    CellIndices traps = traps_find(archive);
    for (size_t i = 0; i < traps.count; i++) {
        const ArchiveCell *cell = &archive->cells.items[traps.items[i]];
        if (is_ending(archive, traits, cell->state))
            continue;
        *ARRAY_PUSH(findings) = (Finding){
            OBSERVED_CELL,  cell->key, 0,          {"stuck"},
            cell->location, true,      cell->node, .tick = archive->nodes.items[cell->node].end};
    }
    ARRAY_FREE(&traps);
}

static int in_reading_order(const void *first, const void *second) {
    const ReachPatch *a = first, *b = second;
    if (a->map != b->map)
        return a->map < b->map ? -1 : 1;
    float apart = a->area.y != b->area.y ? a->area.y - b->area.y : a->area.x - b->area.x;
    return (apart > 0) - (apart < 0);
}

static ReachPatch patch_of(const FindingLog *log, Location location) {
    const Layout *layout = &rules_of(log)->layout;
    const Map *map = layout->maps.count > 0 ? &layout->maps.items[location.map] : NULL;
    Vector origin = map ? (Vector){map->x, map->y} : (Vector){0, 0};
    double size = observer_cell_size(log->observer, location.map);
    return (ReachPatch){location.map,
                        {(float)(origin.x + floor((location.at.x - origin.x) / size) * size),
                         (float)(origin.y + floor((location.at.y - origin.y) / size) * size),
                         (float)size, (float)size}};
}

static void join_patches(Reach *reach) {
    ReachPatch *patches = reach->patches.items;
    if (reach->patches.count == 0)
        return;
    qsort(patches, reach->patches.count, sizeof *patches, in_reading_order);
    ReachPatch *last = patches;
    for (const ReachPatch *next = patches + 1; next < patches + reach->patches.count; next++) {
        Rect *row = &last->area;
        if (next->map == last->map && next->area.y == row->y &&
            next->area.x < row->x + row->width + row->height / 2)
            row->width = next->area.x + next->area.width - row->x;
        else
            *++last = *next;
    }
    reach->patches.count = (size_t)(last - patches) + 1;
}

void finding_log_report(const FindingLog *log, const Archive *archive, Reach *reach) {
    reach->findings.count = reach->patches.count = 0;
    reach->goal = log->goal;
    for (size_t i = 0; i < log->findings.count; i++)
        *ARRAY_PUSH(&reach->findings) = log->findings.items[i];
    for (size_t i = 0; i < log->findings.count; i++)
        if (log->findings.items[i].kind == OBSERVED_MAP && !log->findings.items[i].reached)
            add_markers(rules_of(log), log->findings.items[i].index, &reach->findings);
    add_traps(archive, log->observer->traits, &reach->findings);
    for (size_t i = 0; i < archive->cells.count; i++)
        if (archive->cells.items[i].in_play)
            *ARRAY_PUSH(&reach->patches) = patch_of(log, archive->cells.items[i].location);
    join_patches(reach);
}
