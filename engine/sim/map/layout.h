// What a script declared about where bodies are and what they meet: collision layers, maps and the
// camera.
#pragma once

#include "sim/map/map.h"

// Layer 0 holds the bodies that hit others and that nothing hits.
enum { MAX_COLLISION_LAYERS = 64 };

typedef uint64_t LayerSet;

typedef struct {
    Name name;
    LayerSet hits; // whatever any of its kinds hits
} CollisionLayer;

typedef struct {
    bool follows;
    size_t kind;             // of the body that it follows
    double slack_x, slack_y; // how far that body goes from the middle before the view moves
    double ease;             // the share of the remaining distance that it covers each tick
    Box bounds;              // of what may be seen; a side at WORLD_LIMIT is the map's
} CameraOptions;

typedef struct {
    ARRAY(CollisionLayer) layers; // empty if no body hits another
    bool has_solid_kinds;
    ARRAY(Map) maps;
    CameraOptions camera;
} Layout;

// Where play has got to in the layout.
typedef struct {
    size_t map;
    Vector camera, camera_was; // the top left corner of the view
} Whereabouts;

typedef struct World World;
typedef struct Rules Rules;

// Gives back the maps' cells, which are in the arena and not in the script's heap.
void layout_release(Layout *layout, Arena *arena);
// The map in play, or NULL.
const Map *layout_map(const World *world);
