// Lists of points, which a script writes as { x1, y1, x2, y2, ... }.
#pragma once

#include "script/api.h"

typedef ARRAY(Vector) Points;

// Reads x at `index`, and y after it.
Vector api_point(lua_State *L, int index);
// Replaces what is in `points`, whose memory is the script's.
void api_read_points(lua_State *L, int table, Points *points, size_t limit);
