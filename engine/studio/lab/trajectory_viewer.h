// Plays a trajectory back on the stage, in a game of its own, while the person's game waits.
#pragma once

#include "lab/explore/trajectory.h"
#include "studio/shell/tool.h"

// Zeroed, it shows nothing.
typedef struct {
    Game *game;
    Trajectory trajectory;
    size_t map;      // it hurries until it is there, unless this is NOT_FOUND
    double owed;     // ticks
    double lingered; // seconds, since the end
    bool resumes;    // the session, afterwards
} TrajectoryViewer;

// Set the trajectory and the map first.
void trajectory_viewer_open(TrajectoryViewer *viewer, Studio *studio);
void trajectory_viewer_close(TrajectoryViewer *viewer, Studio *studio);
void trajectory_viewer_advance(TrajectoryViewer *viewer, Studio *studio, double seconds);
void trajectory_viewer_draw(TrajectoryViewer *viewer, Studio *studio, Rect area);
