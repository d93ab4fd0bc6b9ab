// What the tools that work with time share.
#pragma once

#include "studio/shell/tool.h"

#define TRIAL_TAB "Test"

// The part of the past that the timeline's close view shows.
typedef struct {
    double first, count; // in ticks
} TimeView;

// time_track.c

// The whole past above and a few seconds of it below. Dragging on either seeks.
void time_tracks(Studio *studio, TimeView *view, Rect area);

// tool_time.c

// Where the controls float over the stage. It is empty while they do not.
Rect time_controls_area(Studio *studio);

// tool_loop.c

bool loop_is_on(const Studio *studio);
void loop_toggle(Studio *studio);

// tool_path.c

// Writes a name beside a body of a ghost, in the world's coordinates.
void trial_tag(Studio *studio, Point at, const char *name, Color color, float point);
