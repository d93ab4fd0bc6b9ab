// A plot whose points can be dragged. A press beside them adds one, and the right button takes one
// away. The two ends move only up and down.
#pragma once

#include "draw/polyline.h"
#include "draw/ui/ui.h"

// The drag that is under way. It has its own copy, since the caller's may lag behind the pointer.
typedef struct {
    Polyline line;
    size_t point;
} CurveDrag;

typedef struct {
    SliderRange range;     // of y
    const Polyline *saved; // drawn dashed where it differs
} CurveLook;

// True when the user has changed the line.
bool ui_curve_editor(Ui *ui, Rect area, const char *id, CurveLook look, CurveDrag *drag,
                     Polyline *line);
