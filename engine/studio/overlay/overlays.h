// What the files of the overlays share.
#pragma once

#include "studio/shell/tool.h"

// The game's colours are unknown, so each line has a dark edge.
#define OVERLAY_EDGE 0x000000C8U
#define SPEED_COLOR 0x5CFF8AFFU

// Where the first few moving bodies were, several times a second, for as long as one can rewind.
enum { STROBE_FLASHES = 1024, STROBE_BODIES = 8 };

typedef struct {
    Tick tick;
    int64_t round;
    size_t count;
    Vector positions[STROBE_BODIES]; // along the course, which the pipes scroll through
} Flash;

typedef struct {
    Flash flashes[STROBE_FLASHES];
} Strobe;

typedef struct {
    Name from, to;
    bool taken; // in play, as opposed to only being mentioned in the script
} Transition;

typedef struct {
    ARRAY(Transition) transitions;
    Name state; // as last seen, after `tick`
    Tick tick;
    Setup *scanned;
} StateGraph;

// overlay_bodies.c. These draw in the world's coordinates, where a point is `point` long.

void overlay_boxes(Studio *studio, float point);
void overlay_arrows(Studio *studio, float point);
void strobe_flash(Strobe *strobe, const World *world);
void strobe_draw(const Strobe *strobe, Studio *studio, float point);

// overlay_forces.c

void overlay_arrow(DrawList *list, Point from, Vector along, double length, float point,
                   Color color);
void overlay_forces(Studio *studio, const Body *body, Box view, float point);

// overlay_states.c

void state_graph_note(StateGraph *graph, const World *world);
// Takes its card from the top of `room`.
void state_graph_draw(StateGraph *graph, Studio *studio, Rect *room);
void state_graph_free(StateGraph *graph);
