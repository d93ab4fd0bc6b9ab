// Rectangles and circles, filled or outlined. Their straight edges fall on whole pixels.
#pragma once

#include "platform/render/paths.h"

void shapes_paint(Paths *paths, Sheet *sheet, const RectShape *shape);
