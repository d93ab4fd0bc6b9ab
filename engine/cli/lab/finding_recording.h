// Saves the trajectories to a search's findings as recordings.
#pragma once

#include "cli/lab_options.h"
#include "lab/explore/route.h"

// Finishes the route, unless Ctrl+C comes first. NULL if the game cannot be opened again.
Route *route_make(const Explorer *explorer, const Finding *finding, bool measures_slack,
                  Error *error);
bool finding_record(const Lab *lab, const Trajectory *trajectory, const Finding *finding,
                    const char *path, Error *error);
// One for each finding that was reached. It fills `paths`, which has room for them all.
bool findings_record(const Lab *lab, const Explorer *explorer, const Reach *reach,
                     const char *folder, Path *paths, Error *error);
