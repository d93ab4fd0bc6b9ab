#include "lab/explore/reach.h"

#include <math.h>

bool reach_met_no_error(const Reach *reach, Error *error) {
    for (size_t i = 0; i < reach->findings.count; i++)
        if (reach->findings.items[i].kind == OBSERVED_ERROR)
            return FAIL(error, "%s", reach->findings.items[i].error.text);
    return true;
}

size_t reach_count(const Reach *reach, ObservationKind kind, bool reached) {
    size_t count = 0;
    for (size_t i = 0; i < reach->findings.count; i++)
        count +=
            reach->findings.items[i].kind == kind && (reach->findings.items[i].reached || !reached);
    return count;
}

const char *reach_map_name(const Reach *reach, size_t map) {
    for (size_t i = 0; i < reach->findings.count; i++)
        if (reach->findings.items[i].kind == OBSERVED_MAP && reach->findings.items[i].index == map)
            return reach->findings.items[i].name.text;
    return NULL;
}

Path finding_label(const Reach *reach, const Finding *finding) {
    if (finding->kind == OBSERVED_STATE || finding->kind == OBSERVED_MAP)
        return path_format("the %s '%s'", finding->kind == OBSERVED_MAP ? "map" : "state",
                           finding->name.text);
    if (finding->kind == OBSERVED_GOAL)
        return path_format("%s", finding->name.text);
    if (finding->kind == OBSERVED_ERROR)
        return path_format("%s", finding->error.text);
    const char *map = reach_map_name(reach, finding->location.map);
    return path_format("%s at %.0f, %.0f%s%s", finding->name.text, finding->location.at.x,
                       finding->location.at.y, map ? " in " : "", map ? map : "");
}

void reach_copy(Reach *copy, const Reach *reach) {
    copy->status = reach->status;
    copy->ticks = reach->ticks;
    copy->places = reach->places;
    copy->goal = reach->goal;
    copy->findings.count = copy->patches.count = 0;
    for (size_t i = 0; i < reach->findings.count; i++)
        *ARRAY_PUSH(&copy->findings) = reach->findings.items[i];
    for (size_t i = 0; i < reach->patches.count; i++)
        *ARRAY_PUSH(&copy->patches) = reach->patches.items[i];
}

static bool is_in_earlier_row(const ReachPatch *a, const ReachPatch *b) {
    return a->map != b->map ? a->map < b->map : a->area.y < b->area.y;
}

static void keep_between(Reach *rest, ReachPatch patch, float from, float to) {
    patch.area.x = from;
    patch.area.width = to - from;
    if (patch.area.width > patch.area.height / 2)
        *ARRAY_PUSH(&rest->patches) = patch;
}

// Both are in reading order.
void reach_subtract(Reach *rest, const Reach *whole, const Reach *part) {
    const ReachPatch *parts = part->patches.items;
    rest->patches.count = 0;
    for (size_t i = 0, row = 0; i < whole->patches.count; i++) {
        const ReachPatch *patch = &whole->patches.items[i];
        float from = patch->area.x, end = from + patch->area.width;
        while (row < part->patches.count && is_in_earlier_row(&parts[row], patch))
            row++;
        for (size_t k = row; k < part->patches.count && !is_in_earlier_row(patch, &parts[k]); k++) {
            keep_between(rest, *patch, from, fminf(parts[k].area.x, end));
            from = fmaxf(from, parts[k].area.x + parts[k].area.width);
        }
        keep_between(rest, *patch, from, end);
    }
}

void reach_free(Reach *reach) {
    ARRAY_FREE(&reach->findings);
    ARRAY_FREE(&reach->patches);
}
