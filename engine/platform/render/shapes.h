// Rectangles and circles, filled or outlined. Their straight edges fall on whole pixels.
#pragma once

#include "platform/render/paths.h"

void shapes_paint(Paths *paths, BlitList *blits, const RectShape *shape);
