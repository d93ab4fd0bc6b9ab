// What a script declared about where bodies are and what they meet: collision layers and maps.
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
    ARRAY(CollisionLayer) layers; // empty if no body hits another
    bool has_solid_kinds;
    ARRAY(Map) maps;
} Layout;

typedef struct World World;
typedef struct Rules Rules;

// Gives back the maps' cells, which are in the arena and not in the script's heap.
void layout_release(Layout *layout, Arena *arena);
// The map in play, or NULL.
const Map *layout_map(const World *world);
// Each map is as it was declared again.
void layout_reset(World *world);
// Keeps the map of the same name in play, and what play has changed in each.
void layout_adopt(World *world, const Rules *old);
Hash layout_hash(Hash hash, const World *world);
