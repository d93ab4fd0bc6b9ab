// The camera: which part of the world the screen shows.
#pragma once

#include "sim/map/layout.h"

extern const FieldTable CAMERA_FIELDS;
extern const CameraOptions CAMERA_DEFAULTS;

void camera_follow(World *world);
// Goes straight to where it is heading.
void camera_settle(World *world);
// The top left corner of the view, `between` the tick before (0) and the last tick (1).
Vector camera_position(const World *world, double between);
