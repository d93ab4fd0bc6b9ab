// The trajectory to one finding, prepared for showing: shortened, with each jump's slack measured.
#pragma once

#include "lab/explore/explorer.h"
#include "lab/explore/shortener.h"
#include "lab/explore/slack.h"

typedef struct Route Route;

// The explorer must outlive it. NULL if the game cannot be opened again.
Route *route_open(const Explorer *explorer, const Finding *finding, bool measures_slack,
                  Error *error);
// True once it is finished.
bool route_work(Route *route, double deadline);
void route_close(Route *route);

// It leads to the finding, even before the route is finished.
const Trajectory *route_trajectory(const Route *route);
// These two are for a route that is finished.
const PlayerSamples *route_samples(const Route *route);
const Jumps *route_jumps(const Route *route);
