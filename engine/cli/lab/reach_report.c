#include "cli/lab/reach_report.h"

#include "cli/lab_options.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_LINES = 20 };

static const struct {
    const char *word, *reason;
} ENDINGS[] = {
    [SEARCH_GOING] = {"interrupted", "was interrupted"},
    [SEARCH_AT_GOAL] = {"goal", "stopped at the goal"},
    [SEARCH_SETTLED] = {"settled", "stopped when nothing new turned up"},
    [SEARCH_SPENT] = {"ticks", "ran out of --ticks"},
    [SEARCH_FULL] = {"full", "had room for no more places"},
    [SEARCH_RUNAWAY] = {"runaway", "stopped at a handler that never returns"},
    [SEARCH_BROKEN] = {"broken", "stopped when every try ended in an error"},
};

// With no goal, whether every state, map and thing was reached.
static bool is_complete(const Reach *reach) {
    bool complete = true;
    for (size_t i = 0; i < reach->findings.count; i++)
        complete &= reach->findings.items[i].reached;
    return reach->goal == NOT_FOUND ? complete : reach_has_goal(reach);
}

static const char *recording_of(const ReachReport *report, const Finding *finding) {
    return report->recordings ? report->recordings[finding - report->reach->findings.items].text
                              : "";
}

// Text.

static void add_names(Text *out, const Reach *reach, ObservationKind kind, const char *title) {
    if (reach_count(reach, kind, false) == 0)
        return;
    text_add_format(out, "%-9s", title);
    for (size_t i = 0, shown = 0; i < reach->findings.count; i++) {
        const Finding *finding = &reach->findings.items[i];
        if (finding->kind == kind && finding->reached) {
            text_add_string(out, shown++ > 0 ? ", " : "");
            text_add_printable(out, finding->name.text);
        }
    }
    text_add_string(out, "\n");
}

static bool is_first_of_kind(const Reach *reach, const Finding *thing) {
    for (const Finding *other = thing; other-- > reach->findings.items;)
        if (other->kind == OBSERVED_THING && other->index == thing->index)
            return false;
    return true;
}

static void add_things(Text *out, const Reach *reach) {
    const Finding *first = reach->findings.items, *end = first + reach->findings.count;
    size_t kinds = 0;
    for (const Finding *thing = first; thing < end; thing++) {
        if (thing->kind != OBSERVED_THING || !is_first_of_kind(reach, thing))
            continue;
        size_t count = 0, reached = 0;
        for (const Finding *other = thing; other < end; other++) {
            bool alike = other->kind == OBSERVED_THING && other->index == thing->index;
            count += alike;
            reached += alike && other->reached;
        }
        text_add_string(out, kinds++ > 0 ? ", " : "things   ");
        text_add_printable(out, thing->name.text);
        text_add_format(out, " %zu of %zu", reached, count);
    }
    text_add_string(out, kinds > 0 ? "\n" : "");
}

static bool is_missing(const Finding *finding) {
    return !finding->reached && finding->kind != OBSERVED_GOAL;
}

static bool is_problem(const Finding *finding) {
    return finding->kind == OBSERVED_ERROR || finding->kind == OBSERVED_LEAK ||
           finding->kind == OBSERVED_CELL;
}

static void add_list(Text *out, const ReachReport *report, const char *title,
                     bool (*wanted)(const Finding *)) {
    const Reach *reach = report->reach;
    size_t count = 0;
    for (size_t i = 0; i < reach->findings.count; i++) {
        const Finding *finding = &reach->findings.items[i];
        if (!wanted(finding) || ++count > MOST_LINES)
            continue;
        if (count == 1)
            text_add_format(out, "\n%s\n", title);
        text_add_string(out, "  ");
        text_add_printable(out, finding_label(reach, finding).text);
        text_add_string(out, *recording_of(report, finding) ? "  → " : "");
        text_add_printable(out, recording_of(report, finding));
        text_add_string(out, "\n");
    }
    if (count > MOST_LINES)
        text_add_format(out, "  and %zu more, which --json lists\n", count - MOST_LINES);
}

static void add_jumps(Text *out, const ReachReport *report) {
    const Jump *hardest = jumps_hardest(report->jumps);
    if (!hardest) {
        text_add_string(out, "\nThe way to the goal has no jumps.\n");
        return;
    }
    text_add_format(
        out,
        "\nThe jumps that leave little slack, and how often a timing error of %g ms fails them:\n",
        report->skill->error_ms);
    size_t easy = 0;
    for (const Jump *jump = report->jumps->items;
         jump < report->jumps->items + report->jumps->count; jump++) {
        const char *map = reach_map_name(report->reach, jump->from.map);
        easy += jump->open_ended;
        if (jump->open_ended)
            continue;
        text_add_format(out, "  %4.0f ms  %3.0f%%  at %.0f, %.0f%s", jump->slack_ms,
                        100 * jump_risk(jump, report->skill->error_ms), jump->from.at.x,
                        jump->from.at.y, map ? " in " : "");
        text_add_printable(out, map ? map : "");
        text_add_string(out, jump == hardest ? "  ← fails most\n" : "\n");
    }
    text_add_format(out, "  %zu of the %zu jumps have over %d ms\n", easy, report->jumps->count,
                    MOST_SLIP_MS);
}

void reach_report_text(Text *out, const ReachReport *report) {
    const Reach *reach = report->reach;
    text_add_format(out, "%s\n%" PRId64 " ticks in %.2f s; the search %s\n\n", report->heading,
                    reach->ticks, report->seconds, ENDINGS[reach->status].reason);
    if (reach->goal != NOT_FOUND) {
        text_add_string(out, "goal     ");
        text_add_printable(out, finding_label(reach, &reach->findings.items[reach->goal]).text);
        text_add_string(out, reach_has_goal(reach) ? " was reached\n" : " was not found\n");
    }
    add_names(out, reach, OBSERVED_STATE, "states");
    add_names(out, reach, OBSERVED_MAP, "maps");
    add_things(out, reach);
    if (reach->status != SEARCH_AT_GOAL && reach->status != SEARCH_BROKEN)
        add_list(out, report, "Not found, though a longer search may find a way:", is_missing);
    add_list(out, report, "Problems:", is_problem);
    if (report->jumps)
        add_jumps(out, report);
}

// JSON.

static void put_names(Text *out, const char *key, const Reach *reach, ObservationKind kind,
                      bool reached) {
    json_begin_array(out, key);
    for (size_t i = 0; i < reach->findings.count; i++)
        if (reach->findings.items[i].kind == kind && reach->findings.items[i].reached == reached)
            json_put_string(out, NULL, reach->findings.items[i].name.text);
    json_end_array(out);
}

static void put_findings(Text *out, const char *key, const ReachReport *report,
                         ObservationKind kind) {
    json_begin_array(out, key);
    for (size_t i = 0; i < report->reach->findings.count; i++) {
        const Finding *finding = &report->reach->findings.items[i];
        if (finding->kind != kind)
            continue;
        json_begin_object(out, NULL);
        if (kind == OBSERVED_THING) {
            json_put_string(out, "kind", finding->name.text);
            json_put_bool(out, "reached", finding->reached);
        }
        if (kind == OBSERVED_ERROR)
            json_put_string(out, "message", finding->error.text);
        lab_put_location(out, reach_map_name(report->reach, finding->location.map),
                         finding->location.at);
        if (*recording_of(report, finding))
            json_put_string(out, "recording", recording_of(report, finding));
        json_end_object(out);
    }
    json_end_array(out);
}

static void put_jumps(Text *out, const ReachReport *report) {
    json_begin_array(out, "jumps");
    for (size_t i = 0; i < report->jumps->count; i++) {
        const Jump *jump = &report->jumps->items[i];
        json_begin_object(out, NULL);
        json_put_integer(out, "tick", jump->press + 1);
        lab_put_location(out, reach_map_name(report->reach, jump->from.map), jump->from.at);
        json_put_number(out, "slack_ms", round(jump->slack_ms));
        json_put_bool(out, "at_least", jump->open_ended);
        json_put_encoded(out, "fails", lab_number(jump_risk(jump, report->skill->error_ms)).text);
        json_put_bool(out, "hardest", jump == jumps_hardest(report->jumps));
        json_end_object(out);
    }
    json_end_array(out);
}

void reach_report_json(Text *out, const ReachReport *report) {
    const Reach *reach = report->reach;
    json_begin_object(out, NULL);
    json_put_bool(out, "reached", is_complete(reach));
    json_put_string(out, "stopped", ENDINGS[reach->status].word);
    json_put_integer(out, "seed", (int64_t)report->seed);
    json_put_integer(out, "ticks", reach->ticks);
    json_put_integer(out, "places", (int64_t)reach->places);
    put_names(out, "states", reach, OBSERVED_STATE, true);
    put_names(out, "states_not_found", reach, OBSERVED_STATE, false);
    put_names(out, "maps", reach, OBSERVED_MAP, true);
    put_names(out, "maps_not_found", reach, OBSERVED_MAP, false);
    put_findings(out, "things", report, OBSERVED_THING);
    put_findings(out, "errors", report, OBSERVED_ERROR);
    put_findings(out, "left_world", report, OBSERVED_LEAK);
    put_findings(out, "stuck", report, OBSERVED_CELL);
    if (report->jumps)
        put_jumps(out, report);
    json_end_object(out);
    text_add_string(out, "\n");
}
