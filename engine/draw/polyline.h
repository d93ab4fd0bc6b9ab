// A function that is given by a few points, from left to right: straight between them, and level
// beyond the ends. As text it is "0:190,30:130".
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "sim/types.h"

enum { POLYLINE_POINTS = 12 };

typedef struct {
    Vector points[POLYLINE_POINTS];
    size_t count;
} Polyline;

double polyline_at(const Polyline *line, double x);
// Spaces may stand beside the commas, or in their place.
bool polyline_parse(const char *text, Polyline *line, Error *error);
// False if it does not fit.
bool polyline_text(const Polyline *line, Name *text);
// Appends it as a Lua table.
void polyline_add_table(Text *source, const Polyline *line);
