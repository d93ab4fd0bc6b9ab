// Draws the part of the map in play that is in view.
#pragma once

#include "draw/scene/scene.h"

typedef enum { MAP_BEHIND, MAP_IN_FRONT } MapSide; // of the bodies

void scene_draw_map(DrawList *list, const World *world, const Shot *shot, MapSide side);
// How a cell of that map looks now. Its area is from the cell's top left corner. With no image, it
// is a box of its tint.
ImageShape scene_tile(const World *world, const Shot *shot, Cell cell);
