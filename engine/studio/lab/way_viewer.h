// Plays a way back on the stage, in a game of its own, while the person's game waits.
#pragma once

#include "lab/explore/way.h"
#include "studio/shell/tool.h"

// Zeroed, it shows nothing.
typedef struct {
    Game *game;
    Way way;
    size_t map;      // it hurries until it is there, unless this is NOT_FOUND
    double owed;     // ticks
    double lingered; // seconds, since the end
    bool resumes;    // the session, afterwards
} WayViewer;

// Set the way and the map first.
void way_viewer_open(WayViewer *viewer, Studio *studio);
void way_viewer_close(WayViewer *viewer, Studio *studio);
void way_viewer_advance(WayViewer *viewer, Studio *studio, double seconds);
void way_viewer_draw(WayViewer *viewer, Studio *studio, Rect area);
