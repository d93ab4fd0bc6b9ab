// Turns a search's observations into findings, each with the quickest known trajectory to it.
#pragma once

#include "lab/explore/observer.h"
#include "lab/explore/reach.h"

typedef struct {
    Findings findings;
    IndexTable index;
    size_t goal;      // among the findings, or NOT_FOUND
    size_t goal_kind; // if any body of a kind will do, or NOT_FOUND
    size_t errors;
    const Observer *observer; // for the game's rules
} FindingLog;

// Lists the states and maps. `goal` is as in a Search.
bool finding_log_open(FindingLog *log, const Observer *observer, const char *goal, Error *error);
void finding_log_free(FindingLog *log);
// Takes anything but a cell. True if something was reached for the first time.
bool finding_log_add(FindingLog *log, Archive *archive, ArchiveCursor *cursor,
                     const Observation *observation, const Error *error);
// Fills the findings, the goal and the patches.
void finding_log_report(const FindingLog *log, const Archive *archive, Reach *reach);
