// What `explore` prints.
#pragma once

#include "lab/explore/route.h"

typedef struct {
    const char *heading;
    const Reach *reach;
    const Path *recordings; // one for each finding, empty if it has none; may be NULL
    const Jumps *jumps;     // on the trajectory to the goal; may be NULL
    const Skill *skill;     // whose timing error they are judged by
    uint64_t seed;
    double seconds;
} ReachReport;

void reach_report_text(Text *out, const ReachReport *report);
void reach_report_json(Text *out, const ReachReport *report);
