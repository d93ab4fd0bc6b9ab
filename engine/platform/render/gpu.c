#include "platform/render/gpu.h"

#include "platform/render/damage.h"

#include <SDL.h>

enum { FIRST_ATLAS_SIDE = 1024, WHITE_SIDE = 2, MOST_SHELVES = 256 };

// A row of the atlas, filled from the left with bitmaps of about one height.
typedef struct {
    int top, height, used;
} Shelf;

struct Gpu {
    SDL_Renderer *renderer;
    SDL_Texture *atlas;
    int side, largest_side;
    uint32_t packing; // counts the times that the atlas has been emptied
    Shelf shelves[MOST_SHELVES];
    size_t shelf_count;
    bool overflowed; // in this frame
    bool blending;
    Damage damage;
    ARRAY(Pixel) upload;
    ARRAY(SDL_Vertex) corners;
    ARRAY(int) triangles;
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

static void empty_atlas(Gpu *gpu, int side) {
    static const Pixel WHITE[] = {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX};
    if (!gpu->atlas || side != gpu->side) {
        if (gpu->atlas)
            SDL_DestroyTexture(gpu->atlas);
        gpu->atlas = SDL_CreateTexture(gpu->renderer, SDL_PIXELFORMAT_ARGB8888,
                                       SDL_TEXTUREACCESS_STATIC, side, side);
        SDL_SetTextureScaleMode(gpu->atlas, SDL_ScaleModeNearest);
    }
    SDL_UpdateTexture(gpu->atlas, &(SDL_Rect){0, 0, WHITE_SIDE, WHITE_SIDE}, WHITE,
                      WHITE_SIDE * sizeof(Pixel));
    gpu->side = side;
    gpu->packing++;
    gpu->shelves[0] = (Shelf){0, WHITE_SIDE, WHITE_SIDE};
    gpu->shelf_count = 1;
}

Gpu *gpu_open(SDL_Window *window, bool vsync, bool accept_imitation) {
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    Uint32 flags = SDL_RENDERER_ACCELERATED | (vsync ? SDL_RENDERER_PRESENTVSYNC : 0);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, flags);
    SDL_RendererInfo info;
    if (!renderer)
        return NULL;
    Gpu *gpu = NEW(Gpu);
    gpu->renderer = renderer;
    empty_atlas(gpu, FIRST_ATLAS_SIDE);
    if (SDL_GetRendererInfo(renderer, &info) != 0 || (!accept_imitation && imitates_a_gpu(&info)) ||
        SDL_SetTextureBlendMode(gpu->atlas, premultiplied_blending()) != 0) {
        gpu_close(gpu);
        return NULL;
    }
    gpu->largest_side = int_min(int_min(info.max_texture_width, info.max_texture_height), 8192);
    return gpu;
}

void gpu_close(Gpu *gpu) {
    SDL_DestroyRenderer(gpu->renderer);
    damage_free(&gpu->damage);
    ARRAY_FREE(&gpu->upload);
    ARRAY_FREE(&gpu->corners);
    ARRAY_FREE(&gpu->triangles);
    memory_free(gpu);
}

PixelPoint gpu_size(const Gpu *gpu) {
    PixelPoint size = {1, 1};
    SDL_GetRendererOutputSize(gpu->renderer, &size.x, &size.y);
    return size;
}

static void flush(Gpu *gpu) {
    static const int TWO_TRIANGLES[] = {0, 1, 2, 2, 1, 3};
    size_t count = gpu->corners.count / 4 * 6;
    if (count == 0)
        return;
    for (size_t i = gpu->triangles.count; i < count; i++)
        *ARRAY_PUSH(&gpu->triangles) = (int)(i / 6 * 4) + TWO_TRIANGLES[i % 6];
    SDL_SetTextureBlendMode(gpu->atlas,
                            gpu->blending ? premultiplied_blending() : SDL_BLENDMODE_NONE);
    SDL_RenderGeometry(gpu->renderer, gpu->atlas, gpu->corners.items, (int)gpu->corners.count,
                       gpu->triangles.items, (int)count);
    gpu->corners.count = 0;
}

static Shelf *shelf_with_room(Gpu *gpu, int width, int height) {
    for (size_t i = 0; i < gpu->shelf_count; i++) {
        Shelf *shelf = &gpu->shelves[i];
        if (height <= shelf->height && shelf->height <= 2 * height + 8 &&
            shelf->used + width <= gpu->side)
            return shelf;
    }
    const Shelf *last = &gpu->shelves[gpu->shelf_count - 1];
    Shelf shelf = {last->top + last->height, (height + 7) / 8 * 8, 0};
    if (gpu->shelf_count == MOST_SHELVES || shelf.top + height > gpu->side || width > gpu->side)
        return NULL;
    shelf.height = int_min(shelf.height, gpu->side - shelf.top);
    gpu->shelves[gpu->shelf_count] = shelf;
    return &gpu->shelves[gpu->shelf_count++];
}

// A full atlas starts afresh, and doubles if one frame fills it again. NULL if nothing will do.
static Shelf *make_room(Gpu *gpu, int width, int height) {
    Shelf *shelf = NULL;
    for (bool fresh = false; !(shelf = shelf_with_room(gpu, width, height)); fresh = true) {
        bool can_grow = 2 * gpu->side <= gpu->largest_side;
        if (fresh && !can_grow)
            break;
        flush(gpu);
        empty_atlas(gpu, gpu->overflowed && can_grow ? 2 * gpu->side : gpu->side);
        gpu->overflowed = true;
    }
    return shelf;
}

static void upload(Gpu *gpu, const Bitmap *bitmap, SDL_Rect place) {
    PixelBox inked = bitmap->inked;
    if (!bitmap->is_mask) {
        SDL_UpdateTexture(gpu->atlas, &place,
                          (Pixel *)bitmap_row(bitmap->image, inked.top) + inked.left,
                          pixman_image_get_stride(bitmap->image));
        return;
    }
    Pixel *next = ARRAY_RESERVE(&gpu->upload, (size_t)place.w * (size_t)place.h);
    for (int y = inked.top; y < inked.bottom; y++) {
        const uint8_t *row = bitmap_row(bitmap->image, y);
        for (int x = inked.left; x < inked.right; x++)
            *next++ = row[x] * 0x01010101U;
    }
    SDL_UpdateTexture(gpu->atlas, &place, gpu->upload.items, place.w * (int)sizeof(Pixel));
}

static bool put_in_atlas(Gpu *gpu, Bitmap *bitmap) {
    PixelBox inked = bitmap->inked;
    int width = pixel_box_width(inked), height = pixel_box_height(inked);
    if (bitmap->in_atlas.packing != gpu->packing) {
        Shelf *shelf = make_room(gpu, width, height);
        if (!shelf)
            return false;
        bitmap->in_atlas =
            (AtlasPlace){gpu->packing, shelf->used - inked.left, shelf->top - inked.top, true};
        shelf->used += width;
    }
    AtlasPlace *place = &bitmap->in_atlas;
    if (place->outdated)
        upload(gpu, bitmap, (SDL_Rect){place->x + inked.left, place->y + inked.top, width, height});
    place->outdated = false;
    return true;
}

static SDL_Color color_of(Pixel pixel) {
    return (SDL_Color){(Uint8)(pixel >> 16U), (Uint8)(pixel >> 8U), (Uint8)pixel,
                       (Uint8)(pixel >> 24U)};
}

static void add_quad(Gpu *gpu, PixelBox box, PixelBox source, Pixel pixel) {
    SDL_Color color = color_of(pixel);
    float texel = 1 / (float)gpu->side;
    for (int corner = 0; corner < 4; corner++) {
        bool right = corner % 2, low = corner / 2;
        gpu->corners.items[gpu->corners.count++] = (SDL_Vertex){
            {(float)(right ? box.right : box.left), (float)(low ? box.bottom : box.top)},
            color,
            {(float)(right ? source.right : source.left) * texel,
             (float)(low ? source.bottom : source.top) * texel}};
    }
}

static bool is_background(const BlitList *blits, const Blit *blit) {
    return !blit->bitmap && !blit->additive && pixel_opaque(blit->color) &&
           pixel_box_width(blit->box) == blits->width &&
           pixel_box_height(blit->box) == blits->height;
}

static void add_blit(Gpu *gpu, const BlitList *blits, const Blit *blit) {
    if (is_background(blits, blit)) { // so nothing has come before it
        SDL_Color color = color_of(blit->color);
        SDL_SetRenderDrawColor(gpu->renderer, color.r, color.g, color.b, color.a);
        SDL_RenderClear(gpu->renderer);
        return;
    }
    PixelBox source = {1, 1, 1, 1};
    if (blit->bitmap) {
        Bitmap *bitmap = bitmap_cache_get(&blits->cache, blit->bitmap);
        if (!put_in_atlas(gpu, bitmap))
            return;
        source = pixel_box(bitmap->in_atlas.x + blit->source_x, bitmap->in_atlas.y + blit->source_y,
                           pixel_box_width(blit->box), pixel_box_height(blit->box));
    }
    if (!gpu->blending &&
        pixel_box_height(blit_list_opaque_part(blits, blit)) != pixel_box_height(blit->box)) {
        flush(gpu);
        gpu->blending = true;
    }
    // With no alpha, a premultiplied colour hides nothing and only adds.
    add_quad(gpu, blit->box, source, blit->additive ? blit->color & 0xFFFFFFU : blit->color);
}

void gpu_show(Gpu *gpu, BlitList *blits) {
    if (!damage_find(&gpu->damage, blits))
        return;
    gpu->overflowed = gpu->blending = false;
    ARRAY_RESERVE(&gpu->corners, 4 * blits->all.capacity);
    ARRAY_RESERVE(&gpu->triangles, 6 * blits->all.capacity);
    const TileSpan *spans = gpu->damage.spans.items;
    for (size_t i = gpu->damage.spans.count; i-- > 0;)
        if (i == 0 || spans[i - 1].blit != spans[i].blit)
            add_blit(gpu, blits, &blits->all.items[spans[i].blit]);
    flush(gpu);
    SDL_RenderPresent(gpu->renderer);
}

void gpu_forget(Gpu *gpu, bool texture) {
    damage_all(&gpu->damage);
    if (!texture)
        return;
    SDL_DestroyTexture(gpu->atlas);
    gpu->atlas = NULL;
    empty_atlas(gpu, gpu->side);
}
