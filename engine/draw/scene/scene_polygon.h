// Draws a body that has a polygon or a stroke for its shape.
#pragma once

#include "draw/scene/scene.h"

void scene_draw_outline(DrawList *list, const Body *body, Point at, const Shot *shot);
