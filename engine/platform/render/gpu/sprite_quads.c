#include "platform/render/gpu/sprite_quads.h"

#include "draw/rect.h"

// With its borders, a cutting fills a square of 512.
enum { CUTTING_SIDE = 508 };
// A pixel that falls between two of an unsmoothed image takes the first, as it does in software.
#define TIE_BREAK (1.0F / 512)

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
static inline float area_in_view(const BlitList *blits, const Placement *placement, Point from,
                                 Point to) {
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

static inline void add_quad(BlitList *blits, const Placement *placement, const Cutting *cutting,
                            float area) {
    if (cutting->page < 0)
        return;
    blits->effort += EFFORT_OF_A_BLIT + (int64_t)area * blits->grid.zoom * blits->grid.zoom;
    SDL_Color color = mesh_sdl_color(placement->color);
    Cutting own = *cutting; // copies, which writing the quad cannot be taken to change
    Placement at = *placement;
    Quad *quad = mesh_add(blits->mesh, own.page, own.opaque && pixel_opaque(at.color));
    for (int i = 0; i < 4; i++) {
        Point corner = place_of(&at, i % 2 ? own.to.x : own.from.x, i / 2 ? own.to.y : own.from.y);
        quad->corners[i] = (SDL_Vertex){
            {corner.x, corner.y},
            color,
            {i % 2 ? own.page_to.x : own.page_from.x, i / 2 ? own.page_to.y : own.page_from.y}};
    }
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
                add_quad(blits, placement, &cutting, area);
            }
        }
    }
}

// An image that is one cutting is not drawn but given back in `only`, and then this is true.
static bool paint_large(Images *images, BlitList *blits, const ImageShape *shape,
                        Placement placement, Cutting *only) {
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
    *only = cut(blits, &original, original.plain.part);
    return true;
}

// Sprites.

static Placement place(const BlitList *blits, const ImageShape *shape, Rect area) {
    const Mesh *mesh = blits->mesh;
    int width = pixels_to_cover(area.width), height = pixels_to_cover(area.height);
    int turn = shape->angle != 0 ? pose_turn(shape->angle, int_max(width, height)) : 0;
    Point centre = {(float)nearest_pixel(area.x) + (float)width / 2,
                    (float)nearest_pixel(area.y) + (float)height / 2};
    if (turn % (2 * QUARTER_TURN) == QUARTER_TURN) { // its edges stay between pixels
        float odd = (float)((width - height) % 2) / 2;
        centre = (Point){centre.x - odd, centre.y + odd};
    }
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
    Placement placement = place(blits, shape, area);
    float edge = placement.soft_edges
                     ? 0.5F + 0.5F / smaller(shape->source.width, shape->source.height)
                     : 0.5F;
    float in_view = area_in_view(blits, &placement, (Point){-edge, -edge}, (Point){edge, edge});
    if (!(in_view > 0) || !placement.color)
        return;
    uint32_t manner = (uint32_t)(placement.halvings.x * 32 + placement.halvings.y) * 4 +
                      (uint32_t)placement.soft_edges * 2 + blits->mesh->smooth;
    RecentCutting *recent = slot_for(blits->mesh, shape, manner);
    if (recent->frame != blits->cache.frame || recent->image != shape->image ||
        recent->clear != shape->clear || recent->manner != manner ||
        !same_source(&recent->source, &shape->source)) {
        Cutting only;
        if (!paint_large(images, blits, shape, placement, &only))
            return;
        *recent = (RecentCutting){blits->cache.frame, shape->image, shape->source,
                                  shape->clear,       manner,       only};
    }
    add_quad(blits, &placement, &recent->cutting, in_view);
}
