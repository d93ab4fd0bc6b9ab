// A frame for the GPU: quads that take their pixels from the atlas, in batches of one draw call.
#pragma once

#include "platform/render/gpu/atlas.h"
#include "platform/render/pixel_grid.h"
#include "platform/render/pose.h"

#include <SDL_render.h>

// Two triangles, which share the second and third corners.
typedef struct {
    SDL_Vertex corners[4];
} Quad;

// It has no padding, so that frames can be compared as bytes.
typedef struct {
    uint32_t first; // it ends where the next one begins
    int page;
    int blended; // 0 only while every quad of the frame has been opaque
    PixelBox clip;
    PixelGrid grid;
} MeshBatch;

typedef struct {
    ARRAY(Quad) quads;
    ARRAY(MeshBatch) batches;
    PixelBox whole;
    Pixel background;
} MeshFrame;

// A part of an image in the atlas, as sprite_quads.c draws it.
typedef struct {
    Point from, to;                // its corners in the sprite, whose own are at -0.5 and 0.5
    SDL_FPoint page_from, page_to; // and on its page
    int page;                      // -1 if it is clear
    bool opaque;
} Cutting;

typedef struct {
    uint64_t frame; // of the bitmap cache; it is good for that one only
    AssetId image;
    Rect source;
    Color clear;
    uint32_t manner; // how it is halved and smoothed
    Cutting cutting;
} RecentCutting;

enum { RECENT_CUTTINGS = 512 };

typedef struct {
    MeshFrame frame, last_frame;
    Atlas atlas;
    BitmapCache *cache;
    MeshBatch batch; // the open one; its page is -1 if there is none
    bool smooth;     // the kind of page that the present view uses
    RecentCutting recent[RECENT_CUTTINGS];
    float sines[MOST_STEPS + QUARTER_TURN];
    ARRAY(Point) path, offsets; // room for tessellate.c to work in
} Mesh;

// The mesh is zeroed.
void mesh_start(Mesh *mesh);
void mesh_free(Mesh *mesh);
void mesh_begin(Mesh *mesh, BitmapCache *cache, PixelBox whole);
void mesh_set_view(Mesh *mesh, PixelBox clip, PixelGrid grid, bool smooth);
// Whether the frame differs from the one before.
bool mesh_changed(const Mesh *mesh);

// With no alpha, a premultiplied colour hides nothing and only adds.
static inline Pixel mesh_color(Pixel pixel, bool additive) {
    return additive ? pixel & 0xFFFFFFU : pixel;
}

static inline SDL_Color mesh_sdl_color(Pixel pixel) {
    return (SDL_Color){(Uint8)(pixel >> 16U), (Uint8)(pixel >> 8U), (Uint8)pixel,
                       (Uint8)(pixel >> 24U)};
}

// For mesh_add.
void mesh_prepare(Mesh *mesh, int page, bool opaque);

// Adds a quad, which the caller fills.
static inline Quad *mesh_add(Mesh *mesh, int page, bool opaque) {
    MeshFrame *frame = &mesh->frame;
    if (page != mesh->batch.page || !(mesh->batch.blended || opaque) ||
        frame->quads.count == frame->quads.capacity)
        mesh_prepare(mesh, page, opaque);
    return &frame->quads.items[frame->quads.count++];
}

// Adds a quad of plain colour. The caller gives its corners their positions and colours.
Quad *mesh_add_plain(Mesh *mesh, bool opaque);
// The colours are those of the top and the bottom.
void mesh_fill(Mesh *mesh, PixelBox box, const Pixel colors[2]);
// Copies pixel for pixel, with `source` at the top left. False if the atlas has no room.
bool mesh_copy(Mesh *mesh, PixelBox box, BitmapId id, PixelPoint source, const Pixel colors[2]);
