#include "platform/render/gpu/gpu.h"

#include <SDL.h>

// SDL copies every corner that it is given. This many at a time stay in the processor's cache.
enum { QUADS_A_CALL = 1024 };

struct Gpu {
    SDL_Renderer *renderer;
    Mesh mesh;
    SDL_Texture *pages[MOST_ATLAS_PAGES];
    uint32_t packing;  // of the atlas, when those were made
    SDL_Texture *grid; // a pixelated game is drawn here at its own size, and then enlarged
    PixelPoint grid_size;
    bool spoilt; // the window no longer shows the last frame
    ARRAY(Pixel) upload;
    int triangles[6 * QUADS_A_CALL];
};

static bool imitates_a_gpu(const SDL_RendererInfo *info) {
    static const char *const IMITATIONS[] = {"llvmpipe", "softpipe",    "swrast",
                                             "Software", "SwiftShader", "GDI Generic"};
    enum { GL_RENDERER_NAME = 0x1F01 };
    if (!string_starts_with(info->name, "opengl"))
        return false;
    const char *(*get_string)(unsigned) = NULL;
    void *address = SDL_GL_GetProcAddress("glGetString");
    memcpy(&get_string, &address, sizeof get_string);
    const char *name = get_string ? get_string(GL_RENDERER_NAME) : NULL;
    for (size_t i = 0; name && i < COUNT_OF(IMITATIONS); i++)
        if (strstr(name, IMITATIONS[i]))
            return true;
    return false;
}

static SDL_BlendMode premultiplied_blending(void) {
    return SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                                      SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ONE,
                                      SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
}

static SDL_Texture *make_texture(const Gpu *gpu, int access, PixelPoint size, bool smooth) {
    SDL_Texture *texture =
        SDL_CreateTexture(gpu->renderer, SDL_PIXELFORMAT_ARGB8888, access, size.x, size.y);
    SDL_SetTextureScaleMode(texture, smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    return texture;
}

static void destroy_texture(SDL_Texture **texture) {
    if (*texture)
        SDL_DestroyTexture(*texture);
    *texture = NULL;
}

Gpu *gpu_open(SDL_Window *window, bool vsync, bool accept_imitation) {
    static const int TWO_TRIANGLES[] = {0, 1, 2, 2, 1, 3};
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    Uint32 flags = SDL_RENDERER_ACCELERATED | SDL_RENDERER_TARGETTEXTURE;
    SDL_Renderer *renderer =
        SDL_CreateRenderer(window, -1, flags | (vsync ? SDL_RENDERER_PRESENTVSYNC : 0));
    SDL_RendererInfo info;
    if (!renderer)
        return NULL;
    if (SDL_GetRendererInfo(renderer, &info) != 0 || (!accept_imitation && imitates_a_gpu(&info)) ||
        int_min(info.max_texture_width, info.max_texture_height) < ATLAS_SIDE ||
        SDL_SetRenderDrawBlendMode(renderer, premultiplied_blending()) != 0) {
        SDL_DestroyRenderer(renderer);
        return NULL;
    }
    Gpu *gpu = NEW(Gpu);
    gpu->renderer = renderer;
    mesh_start(&gpu->mesh);
    for (size_t i = 0; i < COUNT_OF(gpu->triangles); i++)
        gpu->triangles[i] = (int)(i / 6 * 4) + TWO_TRIANGLES[i % 6];
    return gpu;
}

void gpu_close(Gpu *gpu) {
    SDL_DestroyRenderer(gpu->renderer);
    mesh_free(&gpu->mesh);
    ARRAY_FREE(&gpu->upload);
    memory_free(gpu);
}

PixelPoint gpu_size(const Gpu *gpu) {
    PixelPoint size = {1, 1};
    SDL_GetRendererOutputSize(gpu->renderer, &size.x, &size.y);
    return size;
}

// Uploading.

static void follow_pages(Gpu *gpu) {
    Atlas *atlas = &gpu->mesh.atlas;
    for (size_t i = 0; gpu->packing != atlas->packing && i < MOST_ATLAS_PAGES; i++)
        destroy_texture(&gpu->pages[i]);
    gpu->packing = atlas->packing;
    for (size_t i = 0; i < atlas->pages.count; i++) {
        const AtlasPage *page = &atlas->pages.items[i];
        if (gpu->pages[i])
            continue;
        Pixel white[WHITE_SIDE * WHITE_SIDE];
        memset(white, 0xFF, sizeof white);
        gpu->pages[i] = make_texture(gpu, SDL_TEXTUREACCESS_STATIC,
                                     (PixelPoint){ATLAS_SIDE, ATLAS_SIDE}, page->smooth);
        SDL_UpdateTexture(gpu->pages[i], &(SDL_Rect){0, 0, WHITE_SIDE, WHITE_SIDE}, white,
                          WHITE_SIDE * sizeof(Pixel));
        if (!gpu->pages[i]) // the next frame tries again
            atlas_empty(atlas);
    }
}

static void upload(Gpu *gpu, const Bitmap *bitmap, AtlasPlace place) {
    PixelBox inked = bitmap->inked, cell = atlas_cell(bitmap);
    size_t width = (size_t)pixel_box_width(cell), count = width * (size_t)pixel_box_height(cell);
    Pixel *pixels = memset(ARRAY_RESERVE(&gpu->upload, count), 0, count * sizeof(Pixel));
    for (int y = inked.top; y < inked.bottom; y++) {
        Pixel *to = pixels + (size_t)(y - cell.top) * width + (inked.left - cell.left);
        const void *row = bitmap_row(bitmap->image, y);
        if (bitmap->is_mask)
            for (int x = inked.left; x < inked.right; x++)
                *to++ = ((const uint8_t *)row)[x] * 0x01010101U;
        else
            memcpy(to, (const Pixel *)row + inked.left,
                   (size_t)pixel_box_width(inked) * sizeof(Pixel));
    }
    SDL_Rect rect = {place.x + cell.left, place.y + cell.top, (int)width, pixel_box_height(cell)};
    SDL_UpdateTexture(gpu->pages[place.page], &rect, pixels, (int)(width * sizeof(Pixel)));
}

void gpu_paint(Gpu *gpu, Painter *painter, const DrawList *list, PixelPoint size) {
    Atlas *atlas = &gpu->mesh.atlas;
    painter_paint_mesh(painter, list, &gpu->mesh, size);
    follow_pages(gpu);
    for (size_t i = 0; i < atlas->arrivals.count; i++) {
        Arrival arrival = atlas->arrivals.items[i];
        Bitmap *bitmap = bitmap_cache_get(&painter->blits.cache, arrival.bitmap);
        upload(gpu, bitmap, bitmap->in_atlas[arrival.smooth]);
        if (bitmap->for_upload)
            bitmap_cache_drop_pixels(&painter->blits.cache, bitmap);
        gpu->spoilt = true;
    }
}

// Drawing.

static SDL_Rect sdl_rect(PixelBox box) {
    return (SDL_Rect){box.left, box.top, pixel_box_width(box), pixel_box_height(box)};
}

static void clear(const Gpu *gpu, SDL_Color color) {
    SDL_SetRenderDrawColor(gpu->renderer, color.r, color.g, color.b, color.a);
    SDL_RenderClear(gpu->renderer);
}

static void draw_batch(const Gpu *gpu, const MeshBatch *batch) {
    const MeshFrame *frame = &gpu->mesh.frame;
    bool last = batch + 1 == frame->batches.items + frame->batches.count;
    size_t end = last ? frame->quads.count : batch[1].first;
    SDL_Texture *page = gpu->pages[batch->page];
    if (!page)
        return;
    SDL_Rect clip = sdl_rect(batch->clip);
    SDL_RenderSetClipRect(gpu->renderer, &clip);
    SDL_SetTextureBlendMode(page, batch->blended ? premultiplied_blending() : SDL_BLENDMODE_NONE);
    for (size_t first = batch->first; first < end; first += QUADS_A_CALL) {
        int count = int_min((int)(end - first), QUADS_A_CALL), stride = sizeof(SDL_Vertex);
        const SDL_Vertex *corners = frame->quads.items[first].corners;
        SDL_RenderGeometryRaw(gpu->renderer, page, &corners->position.x, stride, &corners->color,
                              stride, &corners->tex_coord.x, stride, 4 * count, gpu->triangles,
                              6 * count, sizeof *gpu->triangles);
        if (count == QUADS_A_CALL)
            SDL_RenderFlush(gpu->renderer);
    }
}

static bool aim_at_grid(Gpu *gpu, PixelBox used) {
    if (!gpu->grid || used.right > gpu->grid_size.x || used.bottom > gpu->grid_size.y) {
        destroy_texture(&gpu->grid);
        gpu->grid_size = (PixelPoint){int_max(used.right, gpu->grid_size.x),
                                      int_max(used.bottom, gpu->grid_size.y)};
        gpu->grid = make_texture(gpu, SDL_TEXTUREACCESS_TARGET, gpu->grid_size, false);
        SDL_SetTextureBlendMode(gpu->grid, premultiplied_blending());
    }
    return gpu->grid && SDL_SetRenderTarget(gpu->renderer, gpu->grid) == 0;
}

// Draws the batches that share the first one's grid, and gives the next.
static const MeshBatch *draw_on_grid(Gpu *gpu, const MeshBatch *first, const MeshBatch *end) {
    PixelBox used = first->clip;
    const MeshBatch *next = first;
    for (; next < end && pixel_grid_equal(next->grid, first->grid); next++)
        used = pixel_box_around(used, next->clip);
    if (!aim_at_grid(gpu, used))
        return next;
    clear(gpu, (SDL_Color){0});
    for (const MeshBatch *batch = first; batch < next; batch++)
        draw_batch(gpu, batch);
    SDL_SetRenderTarget(gpu->renderer, NULL);
    SDL_RenderSetClipRect(gpu->renderer, NULL);
    SDL_Rect from = sdl_rect(used), to = sdl_rect(pixel_grid_to_screen(first->grid, used));
    SDL_RenderCopy(gpu->renderer, gpu->grid, &from, &to);
    return next;
}

void gpu_show(Gpu *gpu) {
    const MeshFrame *frame = &gpu->mesh.frame;
    if (!gpu->spoilt && !mesh_changed(&gpu->mesh))
        return;
    gpu->spoilt = false;
    clear(gpu, mesh_sdl_color(frame->background));
    const MeshBatch *batch = frame->batches.items, *end = batch + frame->batches.count;
    while (batch < end) {
        if (batch->grid.zoom > 1)
            batch = draw_on_grid(gpu, batch, end);
        else
            draw_batch(gpu, batch++);
    }
    SDL_RenderPresent(gpu->renderer);
}

void gpu_forget(Gpu *gpu, bool textures) {
    gpu->spoilt = true;
    if (textures) {
        destroy_texture(&gpu->grid);
        atlas_empty(&gpu->mesh.atlas);
    }
}
