// The camera: which part of the world the screen shows. Play may change any of its options. A new
// round has them as declared again, and a reload keeps what play changed.
#pragma once

#include "sim/collide/box.h"
#include "sim/field.h"

// A number of these that is NO_PLACE has not been given.
#define NO_PLACE WORLD_LIMIT

typedef struct {
    bool in_use;             // the script has spoken of the camera
    size_t kind;             // of the body that it follows, or NOT_FOUND
    int64_t body;            // which one of them; 0 is the oldest
    double x, y;             // where it looks, whatever it follows
    double slack_x, slack_y; // how far that body goes from the middle before the view moves
    double ease;             // the share of the remaining distance that it covers each tick
    double zoom;
    Box bounds; // of what may be seen; a side that is not given is the map's
} CameraOptions;

typedef struct {
    Vector corner; // the place in the world that is at the top left of the screen
    double zoom;
} Framing;

typedef struct {
    CameraOptions options;
    Framing now, was;
} Camera;

extern const FieldTable CAMERA_FIELDS;
extern const CameraOptions CAMERA_DEFAULTS;

typedef struct World World;
typedef struct Rules Rules;

void camera_reset(World *world);
void camera_adopt(World *world, const Rules *old);
void camera_follow(World *world);
// Goes straight to where it is heading.
void camera_settle(World *world);
// `between` the tick before (0) and the last tick (1).
Framing camera_framing(const World *world, double between);
