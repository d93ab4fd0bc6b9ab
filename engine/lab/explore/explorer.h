// Searches for what a player can reach, in the manner of Go-Explore: go back to a cell that has
// been tried little, and play at random from there. Rollouts are chosen a generation at a time and
// added to the archive in order, so the result depends on neither the threads nor the slices of
// time.
#pragma once

#include "lab/explore/observer.h"
#include "lab/explore/reach.h"
#include "lab/work.h"

enum { DEFAULT_SEARCH_TICKS = 3000000, DEFAULT_SEARCH_MEGABYTES = 64 };

typedef struct {
    // The name of a state, a map or a kind of body. NULL stands for the script's own, if any.
    const char *goal;
    bool stops_at_goal;
    Tick budget;
    size_t memory; // for snapshots, over all the jobs
    unsigned jobs;
} Search;

#define SEARCH_DEFAULTS                                                                            \
    .budget = DEFAULT_SEARCH_TICKS, .memory = DEFAULT_SEARCH_MEGABYTES * MEBIBYTE

typedef struct Explorer Explorer;

// The start must outlive it. NULL if the game fails to load or cannot be explored, or has no such
// goal.
Explorer *explorer_open(const GameStart *start, const Search *search, Error *error);
void explorer_close(Explorer *explorer);
SearchStatus explorer_work(Explorer *explorer, double deadline);
// Works until it is over or the crew stops it.
void explorer_run(Explorer *explorer, const Crew *crew);
// Replaces `reach` with what has been found so far.
void explorer_report(const Explorer *explorer, Reach *reach);
// The place that comes closest. It is not `reached` if nothing in that map was.
Finding explorer_nearest(const Explorer *explorer, Location wanted);
void explorer_trajectory(const Explorer *explorer, const Finding *finding, Trajectory *trajectory);
// Another observer at tick 0, which the explorer must outlive.
bool explorer_observer(const Explorer *explorer, Assets *assets, Observer *observer, Error *error);

// A whole search, of which only the report is kept.
bool explore(const GameStart *start, const Search *search, const Crew *crew, Reach *reach,
             Error *error);
