#include "platform/render/painter.h"

#include "base/guard.h"
#include "draw/rect.h"
#include "platform/render/gpu/sprite_quads.h"
#include "platform/render/shapes.h"
#include "platform/render/sprites.h"

enum { MOST_PARDONS = 8 };

// A script may be what is asking, and the libraries must not be interrupted with it.

static Point image_size(void *context, AssetId id) {
    Images *images = &((Painter *)context)->images;
    uint64_t files_read = images->files_read;
    const Image *image = images_get(images, id);
    if (images->files_read != files_read)
        guard_renew();
    return image ? (Point){(float)image->size.x, (float)image->size.y} : (Point){0, 0};
}

// NULL if there is none to use.
static Font *own_font(Painter *painter, AssetId id) {
    const Asset *asset =
        id && painter->images.assets ? assets_get(painter->images.assets, id) : NULL;
    return asset ? text_layout_font(&painter->text_layout, asset, &painter->fault) : NULL;
}

static float text_width(void *context, const char *text, size_t length, TextStyle style) {
    Painter *painter = context;
    return text_layout_width(&painter->text_layout, &painter->blits.cache, text, length, style,
                             own_font(painter, style.font));
}

Metrics painter_metrics(Painter *painter) {
    return (Metrics){painter, image_size, text_width};
}

// `outer` maps the list's pixels to the blit list's.
static void set_view(BlitList *blits, const View *outer, View view) {
    blits->view = *outer;
    view.clip = blit_list_rect(blits, view.clip);
    Rect clip = rect_common(view.clip, outer->clip);
    view.origin = blit_list_point(blits, view.origin);
    view.scale *= outer->scale;
    view.grid *= outer->scale;
    blits->clip = pixel_box_common(pixel_box_nearest(clip), pixel_box_nearest(outer->clip));
    blits->grid = pixel_grid_enter(&view, &blits->clip);
    blits->view = view;
    if (blits->mesh)
        mesh_set_view(blits->mesh, blits->clip, blits->grid, !view.pixelated);
}

static void paint_path(Painter *painter, const DrawList *list, const DrawCommand *command) {
    BlitList *blits = &painter->blits;
    Paths *paths = &painter->paths;
    ARRAY_RESERVE(&paths->points, command->path.count);
    paths->points.count = command->path.count;
    for (size_t i = 0; i < paths->points.count; i++)
        paths->points.items[i] =
            blit_list_point(blits, list->points.items[command->path.first + i]);
    Ink ink = blit_list_ink(blits, command->path.color);
    if (command->kind == DRAW_LINE)
        paths_stroke(paths, blits, command->path.thickness * blits->view.scale, &ink);
    else
        paths_fill(paths, blits, &ink);
}

static void paint_command(Painter *painter, const DrawList *list, const DrawCommand *command) {
    painter->blits.additive = command->additive;
    if (command->kind == DRAW_IMAGE && painter->blits.mesh)
        sprite_quads_paint(&painter->images, &painter->blits, &command->image);
    else if (command->kind == DRAW_IMAGE)
        sprites_paint(&painter->images, &painter->blits, &command->image);
    else if (command->kind == DRAW_RECT)
        shapes_paint(&painter->paths, &painter->blits, &command->rect);
    else if (command->kind == DRAW_TEXT)
        text_layout_paint(&painter->text_layout, &painter->blits,
                          list->strings.bytes + command->text.offset, command->text.at,
                          command->text.style, own_font(painter, command->text.style.font));
    else
        paint_path(painter, list, command);
}

// Once the blit list is full, the rest of that view is left out. The views after it share a little
// more effort, so that the studio, which comes last, can still say what is wrong.
static bool paint_all(Painter *painter, const DrawList *list, const View *outer) {
    BlitList *blits = &painter->blits;
    int pardons = 0;
    for (size_t i = 0; i < list->commands.count; i++) {
        const DrawCommand *command = &list->commands.items[i];
        if (command->kind == DRAW_VIEW) {
            set_view(blits, outer, command->view);
            if (blit_list_full(blits) && pardons++ < MOST_PARDONS)
                blits->effort -= blit_list_effort(blits) - (MAX_EFFORT - MAX_EFFORT / 32);
        } else if (!blit_list_full(blits)) {
            paint_command(painter, list, command);
        }
    }
    return pardons == 0 && !blit_list_full(blits);
}

static void paint_frame(Painter *painter, const DrawList *list, Rect part) {
    BlitList *blits = &painter->blits;
    int width = blits->width, height = blits->height;
    float scale = fminf((float)width / part.width, (float)height / part.height);
    View outer = {.clip = {0, 0, (float)width, (float)height},
                  .origin = {-part.x * scale, -part.y * scale},
                  .scale = scale};
    set_view(blits, &outer, (View){.clip = part, .scale = 1, .opacity = 1});
    bool overworked = !paint_all(painter, list, &outer);
    if (overworked && !painter->overworked)
        error_set(fault_raise(&painter->fault), ERROR_FAULT,
                  "one frame draws more than the limit of a billion pixels");
    painter->overworked = overworked;
    if (blits->cache.frame > 1) // the first may be a rehearsal, for another renderer or size
        images_end_frame(&painter->images);
}

BlitList *painter_paint(Painter *painter, const DrawList *list, Rect part, int width, int height) {
    blit_list_begin(&painter->blits, NULL, width, height);
    paint_frame(painter, list, part);
    return &painter->blits;
}

void painter_paint_mesh(Painter *painter, const DrawList *list, Mesh *mesh, PixelPoint size) {
    blit_list_begin(&painter->blits, mesh, size.x, size.y);
    paint_frame(painter, list, (Rect){0, 0, (float)size.x, (float)size.y});
}

bool painter_collect_fault(Painter *painter, Error *error) {
    return fault_collect(&painter->images.fault, error) || fault_collect(&painter->fault, error);
}

void painter_free(Painter *painter) {
    ARRAY_FREE(&painter->blits.all);
    bitmap_cache_free(&painter->blits.cache);
    images_reset(&painter->images, NULL);
    text_layout_free(&painter->text_layout);
    paths_free(&painter->paths);
}
