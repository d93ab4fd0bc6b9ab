// What the parts of the reader share.
#pragma once

#include "script/tiled/node.h"
#include "script/tiled/tiled.h"

enum { MAX_TILES = 200000, MAX_MAP_LAYERS = 1000, MAX_OBJECTS = 100000 };

typedef struct {
    Map *map;
    Vector origin;               // Tiled's (0, 0), in the world
    int tiles, classes, objects; // of the details, on the stack
    int files;    // each tileset's path to its first tile, and each template's to its root
    size_t cells; // in the layers so far
    bool infinite;
    bool last_has_no_end; // nothing says how many tiles the last tileset has
} TiledReader;

// From tileset.c.

// `context` is the reader.
void tileset_read(Node reference, void *context);
// Whether the legend has that tile, or can be made to.
bool tileset_reach(lua_State *L, TiledReader *reader, uint32_t tile);

// From tile_data.c.

// Takes in the chunks of an infinite map's layers, as columns and rows. `extent` is a Box.
void tile_data_measure(Node layer, void *extent);
void tile_data_read(TiledReader *reader, Node node, MapLayer *layer);

// From map_objects.c.

void map_objects_read(TiledReader *reader, Node node, MapLayer *layer);
