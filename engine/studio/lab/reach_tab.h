// The Lab tab's other half: what a player can reach. tool_reach.c keeps it up to date and draws it
// over the game, reach_panel.c draws the panel's part, and trajectory_viewer.c plays it back.
#pragma once

#include "lab/chart/chart_reach.h"
#include "lab/reach_worker.h"
#include "studio/lab/trajectory_viewer.h"

#define LAB_TAB "Lab"

typedef struct {
    bool chosen;              // the tab shows reach rather than bots
    bool decided;             // that has been settled for this game
    bool shades, shows_slack; // a lesson asks for them
    ReachWorker *worker;      // while anything shows
    Setup *setup;             // with the next, what is being searched
    uint64_t seed, version;
    size_t map, played_map; // in the panel, and in the game when that was last so
    size_t asked_map;
    TrajectoryViewer viewer;
} ReachTab;

static inline ReachTab *reach_tab_of(const Studio *studio) {
    return studio_state(studio, &tool_reach);
}

// Whether what is missing from the view may yet be found.
bool reach_tab_is_searching(const ReachTab *tab);
// The shading, in the frame's map.
void reach_draw_shading(const ReachTab *tab, DrawList *list, const LevelFrame *frame);
// The marks, each of which can be clicked to watch the trajectory there. The frame is in points.
void reach_draw_marks(Studio *studio, ReachTab *tab, const LevelFrame *frame, Rect area);
void reach_panel(Studio *studio, ReachTab *tab);
