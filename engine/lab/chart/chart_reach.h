// A level from afar, and what a search found in it.
#pragma once

#include "draw/ui/ui.h"
#include "lab/explore/route.h"

// From a level's positions to those that are drawn.
typedef struct {
    size_t map;
    Point origin;
    float scale;
    float point; // how long a point is where it is drawn
} LevelFrame;

Point level_point(const LevelFrame *frame, Vector at);
// The map or the screen, and whatever has been reached beyond it. `reach` may be NULL.
Box level_bounds(const World *world, size_t map, const Reach *reach);
LevelFrame level_fit(size_t map, Box bounds, Rect area);

// The solid tiles, and the solid bodies if the world is in that map.
void chart_solids(DrawList *list, const LevelFrame *frame, const World *world, Color color);
void chart_patches(DrawList *list, const LevelFrame *frame, const Reach *reach, Color color);
void chart_path(DrawList *list, const LevelFrame *frame, const PlayerSamples *samples, Color color);
// Its slack, and how often an average player fails it.
Name jump_label(const Jump *jump);
// Whether it is one that has a mark in that map.
bool finding_is_marked(const Finding *finding, size_t map);
// While the search goes on, what is still missing is drawn as a ring rather than a cross.
void chart_mark(DrawList *list, const LevelFrame *frame, const Finding *finding, bool searching);

// Every map, with the trajectory if `route` is not NULL. The size is what it needs.
Point chart_reach_size(const World *world, const Reach *reach);
void chart_reach(Ui *ui, Rect area, const char *heading, const World *world, const Reach *reach,
                 const Route *route);
