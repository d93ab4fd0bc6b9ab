// What the tools that work with time share.
#pragma once

#include "studio/shell/tool.h"

#define TRIAL_TAB "Test"
#define NOTHING_TO_FOLLOW                                                                          \
    "this game has no bodies to follow. Name a table with x and y, as in game { follow = "         \
    "function() return ball end }"

enum { RING_RADIUS = 9 };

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
// One pass, from where the round was set up.
void loop_replay_round(Studio *studio);

// tool_path.c

// Writes a name beside a body of a ghost, in the world's coordinates.
void trial_tag(Studio *studio, Point at, const char *name, Color color, float point);
// Stands for the ghost of a table, which has no picture of its own.
void trial_ring(Studio *studio, Point at, Color color, float point);
// False in a game that has neither bodies nor a `follow`.
bool trial_can_follow(Studio *studio);
