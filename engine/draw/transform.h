// Moves, turns and scales commands that are already in a list, so no renderer needs to know how.
#pragma once

#include "draw/list.h"

// Scales and turns about (0, 0), and then moves.
typedef struct {
    Point shift;
    float angle, scale;
} Transform;

// A rectangle that is turned becomes a path, in its top colour. Letters stay upright.
void transform_command(DrawList *list, DrawCommand *command, Transform transform);
