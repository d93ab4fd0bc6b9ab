// What the tools that work with time share.
#pragma once

#include "studio/shell/tool.h"

#define TEST_TAB "Test"
#define NOTHING_TO_FOLLOW                                                                          \
    "this game has no bodies to follow. Name a table with x and y, as in game { follow = "         \
    "function() return ball end }"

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

// Names a ghost, `lift` points above it, in the world's coordinates. A ghost with no body is that
// of a table, and is drawn as a ring.
typedef struct {
    const char *name;
    Color color;
    float lift;
} GhostLabel;

void label_ghost(Studio *studio, const Body *body, Point at, GhostLabel label, float point);
// False in a game that has neither bodies nor a `follow`.
bool has_something_to_follow(Studio *studio);
