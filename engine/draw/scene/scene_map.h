#pragma once

#include "draw/scene/scene.h"

// Draws the tiles that are in view.
void scene_draw_map(DrawList *list, const World *world, const Shot *shot);
