#include "platform/render/gpu/mesh.h"

void mesh_start(Mesh *mesh) {
    atlas_empty(&mesh->atlas);
    for (size_t i = 0; i < COUNT_OF(mesh->sines); i++) {
        float sine = (float)sin((double)i * 2 * PI / MOST_STEPS);
        mesh->sines[i] = i % QUARTER_TURN ? sine : roundf(sine);
    }
}

static void free_frame(MeshFrame *frame) {
    ARRAY_FREE(&frame->quads);
    ARRAY_FREE(&frame->batches);
}

void mesh_free(Mesh *mesh) {
    free_frame(&mesh->frame);
    free_frame(&mesh->last_frame);
    atlas_free(&mesh->atlas);
    ARRAY_FREE(&mesh->path);
    ARRAY_FREE(&mesh->offsets);
}

static void cover_all(Mesh *mesh, Pixel background) {
    mesh->frame.quads.count = mesh->frame.batches.count = 0;
    mesh->frame.background = background;
    mesh->batch.page = -1;
    mesh->batch.blended = false;
}

void mesh_begin(Mesh *mesh, BitmapCache *cache, PixelBox whole) {
    MeshFrame spare = mesh->last_frame;
    mesh->last_frame = mesh->frame;
    mesh->frame = spare;
    mesh->frame.whole = whole;
    mesh->cache = cache;
    mesh->batch = (MeshBatch){.clip = whole, .grid.zoom = 1};
    ARRAY_RESERVE(&mesh->frame.quads, 1024);
    ARRAY_RESERVE(&mesh->frame.batches, 256);
    cover_all(mesh, 0);
    atlas_begin_frame(&mesh->atlas, cache);
}

void mesh_set_view(Mesh *mesh, PixelBox clip, PixelGrid grid, bool smooth) {
    if (!pixel_box_equal(clip, mesh->batch.clip) || !pixel_grid_equal(grid, mesh->batch.grid))
        mesh->batch.page = -1;
    mesh->batch.clip = clip;
    mesh->batch.grid = grid;
    mesh->smooth = smooth;
}

bool mesh_changed(const Mesh *mesh) {
    const MeshFrame *now = &mesh->frame, *was = &mesh->last_frame;
    return !pixel_box_equal(now->whole, was->whole) || now->background != was->background ||
           now->quads.count != was->quads.count || now->batches.count != was->batches.count ||
           memcmp(now->batches.items, was->batches.items, now->batches.count * sizeof(MeshBatch)) !=
               0 ||
           memcmp(now->quads.items, was->quads.items, now->quads.count * sizeof(Quad)) != 0;
}

void mesh_prepare(Mesh *mesh, int page, bool opaque) {
    MeshFrame *frame = &mesh->frame;
    MeshBatch *batch = &mesh->batch;
    ARRAY_RESERVE(&frame->quads, frame->quads.count + 1);
    if (page == batch->page && (batch->blended || opaque))
        return;
    batch->first = (uint32_t)frame->quads.count;
    batch->page = page;
    batch->blended |= !opaque;
    *ARRAY_PUSH(&frame->batches) = *batch;
}

Quad *mesh_add_plain(Mesh *mesh, bool opaque) {
    int page =
        mesh->batch.page >= 0 ? mesh->batch.page : atlas_any_page(&mesh->atlas, mesh->smooth);

    Quad *quad = mesh_add(mesh, page, opaque);
    for (int i = 0; i < 4; i++)
        quad->corners[i].tex_coord = atlas_point(WHITE_SIDE / 2.0F, WHITE_SIDE / 2.0F);
    return quad;
}

static void set_box(Quad *quad, PixelBox box, const Pixel colors[2]) {
    for (int i = 0; i < 4; i++) {
        quad->corners[i].position = (SDL_FPoint){(float)(i % 2 ? box.right : box.left),
                                                 (float)(i / 2 ? box.bottom : box.top)};
        quad->corners[i].color = mesh_sdl_color(colors[i / 2]);
    }
}

void mesh_fill(Mesh *mesh, PixelBox box, const Pixel colors[2]) {
    bool opaque = pixel_opaque(colors[0] & colors[1]);
    bool whole = pixel_box_equal(pixel_grid_to_screen(mesh->batch.grid, box), mesh->frame.whole);
    if (opaque && whole && colors[0] == colors[1])
        cover_all(mesh, colors[0]);
    else
        set_box(mesh_add_plain(mesh, opaque), box, colors);
}

// `source` is the bitmap's pixel at the top left of the box.
static bool copy_small(Mesh *mesh, PixelBox box, BitmapId id, PixelPoint source,
                       const Pixel colors[2]) {
    const AtlasPlace *place = atlas_place(&mesh->atlas, mesh->cache, id, mesh->smooth);
    if (!place)
        return false;
    PixelBox on_page = pixel_box(place->x + source.x, place->y + source.y, pixel_box_width(box),
                                 pixel_box_height(box));
    Quad *quad = mesh_add(mesh, place->page, false);
    set_box(quad, box, colors);
    for (int i = 0; i < 4; i++)
        quad->corners[i].tex_coord = atlas_point((float)(i % 2 ? on_page.right : on_page.left),
                                                 (float)(i / 2 ? on_page.bottom : on_page.top));
    return true;
}

// Only a word can be too large for the atlas, and a word has one colour.
static bool copy_large(Mesh *mesh, PixelBox box, BitmapId id, PixelPoint source,
                       const Pixel colors[2]) {
    enum { SIDE = LARGEST_IN_ATLAS };
    PixelPoint shift = {box.left - source.x, box.top - source.y};
    for (int y = source.y / SIDE * SIDE; y + shift.y < box.bottom; y += SIDE) {
        for (int x = source.x / SIDE * SIDE; x + shift.x < box.right; x += SIDE) {
            BitmapId part = bitmap_cache_part(mesh->cache, id, pixel_box(x, y, SIDE, SIDE));
            PixelPoint at = {x + shift.x, y + shift.y};
            PixelBox inked = bitmap_cache_get(mesh->cache, part)->inked;
            PixelBox shown = pixel_box_common(pixel_box_moved(inked, at.x, at.y), box);
            if (!pixel_box_empty(shown) &&
                !copy_small(mesh, shown, part, (PixelPoint){shown.left - at.x, shown.top - at.y},
                            colors))
                return false;
        }
    }
    return true;
}

bool mesh_copy(Mesh *mesh, PixelBox box, BitmapId id, PixelPoint source, const Pixel colors[2]) {
    PixelBox inked = bitmap_cache_get(mesh->cache, id)->inked;
    bool fits = int_max(pixel_box_width(inked), pixel_box_height(inked)) <= LARGEST_IN_ATLAS;
    return (fits ? copy_small : copy_large)(mesh, box, id, source, colors);
}
