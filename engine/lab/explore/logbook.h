// Turns a search's observations into findings, each with the quickest way there that has been seen.
#pragma once

#include "lab/explore/reach.h"
#include "lab/explore/scout.h"

typedef struct {
    Findings findings;
    IndexTable index;
    size_t goal;      // among the findings, or NOT_FOUND
    size_t goal_kind; // if any body of a kind will do, or NOT_FOUND
    size_t errors;
    const Scout *scout; // for the game's rules
} Logbook;

// Lists the states and maps. `goal` is as in a Search.
bool logbook_open(Logbook *logbook, const Scout *scout, const char *goal, Error *error);
void logbook_free(Logbook *logbook);
// Takes anything but a cell. True if something was reached for the first time.
bool logbook_file(Logbook *logbook, Archive *archive, Filing *filing,
                  const Observation *observation, const Error *error);
// Fills the findings, the goal and the patches.
void logbook_report(const Logbook *logbook, const Archive *archive, Reach *reach);
