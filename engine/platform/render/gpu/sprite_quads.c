#include "platform/render/gpu/sprite_quads.h"

#include "draw/rect.h"

// With its borders, a cutting fills a square of 512.
enum { CUTTING_SIDE = 508 };
// A pixel that falls between two of an unsmoothed image takes the first, as it does in software.
#define TIE_BREAK (1.0F / 512)

typedef float Floats __attribute__((vector_size(16)));
typedef int32_t Integers __attribute__((vector_size(16)));

// One image on its way to the mesh.
typedef struct {
    Point centre, across, down; // the last two are its sides, after turning and flipping
    Pixel color;
    PixelPoint halvings;
    bool soft_edges;
} Placement;

static Point place_of(const Placement *placement, float x, float y) {
    return (Point){placement->centre.x + x * placement->across.x + y * placement->down.x,
                   placement->centre.y + x * placement->across.y + y * placement->down.y};
}

// The area in view of a box around the part between two corners.
static float area_in_view(const BlitList *blits, const Placement *placement, Point from, Point to) {
    Point middle = place_of(placement, (from.x + to.x) / 2, (from.y + to.y) / 2);
    Point half = {(to.x - from.x) / 2, (to.y - from.y) / 2};
    Point reach = {fabsf(placement->across.x) * half.x + fabsf(placement->down.x) * half.y,
                   fabsf(placement->across.y) * half.x + fabsf(placement->down.y) * half.y};
    PixelBox clip = blits->clip;
    float width = smaller(middle.x + reach.x, (float)clip.right) -
                  larger(middle.x - reach.x, (float)clip.left);
    float height = smaller(middle.y + reach.y, (float)clip.bottom) -
                   larger(middle.y - reach.y, (float)clip.top);
    return width > 0 && height > 0 ? width * height : 0;
}

static Floats twice(Point point) {
    return (Floats){point.x, point.y, point.x, point.y};
}

__attribute__((always_inline)) static inline void
add_quad(BlitList *blits, const Placement *placement, const Cutting *cutting, int area) {
    if (cutting->page < 0)
        return;
    blits->effort += EFFORT_OF_A_BLIT + (int64_t)area * blits->grid.zoom * blits->grid.zoom;
    SDL_Color color = mesh_sdl_color(placement->color);
    Quad *quad =
        mesh_add(blits->mesh, cutting->page, cutting->opaque && pixel_opaque(placement->color));
    Floats across = {cutting->from.x, cutting->from.x, cutting->to.x, cutting->to.x};
    Floats down = {cutting->from.y, cutting->from.y, cutting->to.y, cutting->to.y};
    Floats centre = twice(placement->centre) + across * twice(placement->across);
    Floats drops = down * twice(placement->down);
    Floats upper = centre + (Floats){drops[0], drops[1], drops[0], drops[1]};
    Floats lower = centre + (Floats){drops[2], drops[3], drops[2], drops[3]};
    SDL_FPoint from = cutting->page_from, to = cutting->page_to;
    quad->corners[0] = (SDL_Vertex){{upper[0], upper[1]}, color, from};
    quad->corners[1] = (SDL_Vertex){{upper[2], upper[3]}, color, {to.x, from.y}};
    quad->corners[2] = (SDL_Vertex){{lower[0], lower[1]}, color, {from.x, to.y}};
    quad->corners[3] = (SDL_Vertex){{lower[2], lower[3]}, color, to};
}

// Cuttings.

// An image as it goes into the atlas.
typedef struct {
    Images *images;
    Image *image;
    Pose plain;
    Rect source; // the sprite, in the plain pose's pixels
    Rect shown;  // the same, with the half pixel over which a soft edge fades
} Original;

// A part of an original, in its pixels. Neighbours share their edges exactly.
typedef struct {
    Point from, to;
} Span;

static Span span_within(Span span, Rect rect) {
    return (Span){
        {larger(span.from.x, rect.x), larger(span.from.y, rect.y)},
        {smaller(span.to.x, rect.x + rect.width), smaller(span.to.y, rect.y + rect.height)}};
}

static Span span_of(const Original *original, PixelBox box) {
    Span span = {{box.left ? (float)box.left : -1, box.top ? (float)box.top : -1},
                 {(float)(box.right + (box.right == original->plain.width)),
                  (float)(box.bottom + (box.bottom == original->plain.height))}};
    return span_within(span, original->shown);
}

static Point in_sprite(const Original *original, Point point) {
    Rect source = original->source;
    return (Point){(point.x - source.x) / source.width - 0.5F,
                   (point.y - source.y) / source.height - 0.5F};
}

// `part` has the border.
static BitmapId bitmap_for(BlitList *blits, const Original *original, PixelBox part) {
    Pose pose = original->plain;
    pose.part = part;
    Hash key = hash_integer(pose_key(original->image, &pose),
                            (uint64_t)blits->mesh->atlas.packing << 1U | blits->mesh->smooth);
    key = hash_integer(key, (uint64_t)(part.left + 1) << 32U | (uint64_t)(part.top + 1));
    BitmapId id = bitmap_cache_find(&blits->cache, key);
    if (!id) {
        id = bitmap_cache_add(&blits->cache, key,
                              pose_draw(images_pixels(original->images, original->image), &pose));
        bitmap_cache_get(&blits->cache, id)->for_upload = true;
    }
    return id;
}

static SDL_FPoint on_page(const Mesh *mesh, const AtlasPlace *place, PixelBox part, Point point) {
    float bias = mesh->smooth ? 0 : TIE_BREAK;
    return atlas_point((float)(place->x - part.left) + point.x - bias,
                       (float)(place->y - part.top) + point.y - bias);
}

static Cutting cut(BlitList *blits, const Original *original, PixelBox box) {
    Mesh *mesh = blits->mesh;
    PixelBox part = pixel_box_grown(box, 1);
    BitmapId id = bitmap_for(blits, original, part);
    const Bitmap *bitmap = bitmap_cache_get(&blits->cache, id);
    PixelBox inked = pixel_box_moved(bitmap->inked, part.left, part.top);
    Span span =
        span_within(span_of(original, box),
                    (Rect){(float)inked.left - 0.5F, (float)inked.top - 0.5F,
                           (float)pixel_box_width(inked) + 1, (float)pixel_box_height(inked) + 1});
    if (pixel_box_empty(inked) || !(span.from.x < span.to.x && span.from.y < span.to.y))
        return (Cutting){.page = -1};
    const AtlasPlace *place = atlas_place(&mesh->atlas, &blits->cache, id, mesh->smooth);
    if (!place) {
        blits->effort += MAX_EFFORT;
        return (Cutting){.page = -1};
    }
    return (Cutting){in_sprite(original, span.from),
                     in_sprite(original, span.to),
                     on_page(mesh, place, part, span.from),
                     on_page(mesh, place, part, span.to),
                     place->page,
                     .opaque =
                         pixel_box_equal(inked, part) &&
                         bitmap->opaque_bottom - bitmap->opaque_top == pixel_box_height(part)};
}

static void paint_cuttings(BlitList *blits, const Original *original, const Placement *placement) {
    PixelBox whole = original->plain.part;
    for (int top = 0; top < whole.bottom; top += CUTTING_SIDE) {
        for (int left = 0; left < whole.right; left += CUTTING_SIDE) {
            if (blit_list_full(blits))
                return;
            blits->effort += EFFORT_OF_A_BLIT;
            PixelBox box =
                pixel_box_common(pixel_box(left, top, CUTTING_SIDE, CUTTING_SIDE), whole);
            Span span = span_of(original, box);
            float area = area_in_view(blits, placement, in_sprite(original, span.from),
                                      in_sprite(original, span.to));
            if (area > 0) {
                Cutting cutting = cut(blits, original, box);
                add_quad(blits, placement, &cutting, (int)area);
            }
        }
    }
}

// Sprites.

// The corner as nearest_pixel rounds it and the size as pixels_to_cover does, all at once.
static inline PixelBox box_of(Rect area) {
    Floats exact = {area.x, area.y, area.width + 0.49F, area.height + 0.49F};
    const Floats far = (Floats){0} + (float)FARTHEST_PIXEL;
    Integers above = exact > -far, below = exact < far;
    exact = (Floats)(((Integers)exact & above & below) | ((Integers)far & above & ~below) |
                     ((Integers)-far & ~above));
    Integers whole = __builtin_convertvector(exact, Integers);
    Floats rest = exact - __builtin_convertvector(whole, Floats);
    whole += (rest < -0.5F) - (rest >= 0.5F); // a comparison that holds is -1
    return pixel_box(whole[0], whole[1], int_max(whole[2], 1), int_max(whole[3], 1));
}

__attribute__((always_inline)) static inline Placement
place(const BlitList *blits, const ImageShape *shape, PixelBox box) {
    const Mesh *mesh = blits->mesh;
    int width = pixel_box_width(box), height = pixel_box_height(box);
    int turn = shape->angle != 0 ? pose_turn(shape->angle, int_max(width, height)) : 0;
    // Turned on its side, it still has its edges between pixels.
    int odd = turn % (2 * QUARTER_TURN) == QUARTER_TURN ? (width - height) % 2 : 0;
    Point centre = {(float)(box.left + box.right - odd) / 2,
                    (float)(box.top + box.bottom + odd) / 2};
    float sine = mesh->sines[turn], cosine = mesh->sines[turn + QUARTER_TURN];
    Point size = {(float)(shape->flip_x ? -width : width),
                  (float)(shape->flip_y ? -height : height)};
    Pixel color = shape->tint == COLOR_WHITE && blits->view.opacity >= 1
                      ? UINT32_MAX
                      : blit_list_pixel(blits, shape->tint);
    Placement placement = {centre,
                           {size.x * cosine, size.x * sine},
                           {-size.y * sine, size.y * cosine},
                           .color = mesh_color(color, blits->additive)};
    if (mesh->smooth) {
        placement.halvings = (PixelPoint){pose_halvings(shape->source.width, width),
                                          pose_halvings(shape->source.height, height)};
        placement.soft_edges = turn % QUARTER_TURN != 0;
    }
    return placement;
}

static RecentCutting *slot_for(Mesh *mesh, const ImageShape *shape, uint32_t manner) {
    uint64_t corner = 0;
    memcpy(&corner, &shape->source, sizeof corner);
    uint64_t mixed = (corner + (shape->image + manner * 0x9E37U)) * 0x9E3779B97F4A7C15U;
    return &mesh->recent[mixed / (UINT64_MAX / RECENT_CUTTINGS + 1)];
}

// An image of one cutting is not drawn but put in `recent`, and then this is true. It is not
// inlined, so that the usual path keeps its numbers in registers.
__attribute__((noinline)) static bool paint_afresh(Images *images, BlitList *blits,
                                                   const ImageShape *shape, uint32_t manner,
                                                   RecentCutting *recent) {
    Placement placement = place(blits, shape, box_of(blit_list_rect(blits, shape->area)));
    Original original = {images, images_get(images, shape->image),
                         .plain = pose_plain(shape->source, shape->clear, placement.halvings)};
    if (!original.image || !(shape->source.width > 0 && shape->source.height > 0))
        return false;
    original.plain.soft_edges = placement.soft_edges;
    original.shown = original.source = pose_locate(&original.plain, shape->source);
    if (placement.soft_edges)
        original.shown = rect_inset(original.source, -0.5F, -0.5F);
    if (int_max(original.plain.width, original.plain.height) > CUTTING_SIDE) {
        paint_cuttings(blits, &original, &placement);
        return false;
    }
    *recent = (RecentCutting){
        blits->cache.frame, shape->image, shape->source,
        shape->clear,       manner,       cut(blits, &original, original.plain.part)};
    return true;
}

static bool same_source(const Rect *a, const Rect *b) {
    uint64_t first[2], second[2];
    memcpy(first, a, sizeof first);
    memcpy(second, b, sizeof second);
    return first[0] == second[0] && first[1] == second[1];
}

void sprite_quads_paint(Images *images, BlitList *blits, const ImageShape *shape) {
    Rect area = blit_list_rect(blits, shape->area);
    if (!(area.width > 0 && area.height > 0))
        return;
    PixelBox box = box_of(area);
    int width = pixel_box_width(box), height = pixel_box_height(box);
    // Turned, it lies within this much of the box, even with a soft edge.
    int margin = shape->angle != 0 ? int_max(width, height) : 0;
    PixelBox in_view = pixel_box_common(pixel_box_grown(box, margin), blits->clip);
    if (pixel_box_empty(in_view) || !(shape->tint & 0xFFU))
        return;
    Placement placement = place(blits, shape, box);
    uint32_t manner = (uint32_t)(placement.halvings.x * 32 + placement.halvings.y) * 4 +
                      (uint32_t)placement.soft_edges * 2 + blits->mesh->smooth;
    RecentCutting *recent = slot_for(blits->mesh, shape, manner);
    bool known = recent->frame == blits->cache.frame && recent->image == shape->image &&
                 recent->clear == shape->clear && recent->manner == manner &&
                 same_source(&recent->source, &shape->source);
    if (!known && !paint_afresh(images, blits, shape, manner, recent))
        return;
    add_quad(blits, &placement, &recent->cutting,
             int_min(width, pixel_box_width(in_view)) * int_min(height, pixel_box_height(in_view)));
}
