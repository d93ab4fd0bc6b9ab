#include "platform/render/painter.h"

#include "base/guard.h"
#include "draw/rect.h"
#include "platform/render/shapes.h"
#include "platform/render/sprites.h"

enum { MOST_PARDONS = 8 };

// A script may be what is asking, and the libraries must not be interrupted with it.

static Point image_size(void *context, AssetId id) {
    Images *images = &((Painter *)context)->images;
    uint64_t files_read = images->files_read;
    guard_hold();
    const Image *image = images_get(images, id);
    if (images->files_read != files_read)
        guard_renew();
    guard_release();
    return image ? (Point){(float)image->size.x, (float)image->size.y} : (Point){0, 0};
}

static float text_width(void *context, const char *text, size_t length, TextStyle style) {
    Painter *painter = context;
    guard_hold();
    float width = lettering_width(&painter->lettering, &painter->sheet.stamps, text, length, style);
    guard_release();
    return width;
}

Metrics painter_metrics(Painter *painter) {
    return (Metrics){painter, image_size, text_width};
}

// `outer` maps the list's pixels to the sheet's.
static void set_view(Sheet *sheet, const View *outer, View view) {
    sheet->view = *outer;
    Rect clip = rect_common(sheet_rect(sheet, view.clip), outer->clip);
    view.origin = sheet_point(sheet, view.origin);
    view.scale *= outer->scale;
    sheet->view = view;
    sheet->clip = pixel_box_common(pixel_box_nearest(clip), pixel_box_nearest(outer->clip));
}

static void paint_path(Painter *painter, const DrawList *list, const DrawCommand *command) {
    Sheet *sheet = &painter->sheet;
    Paths *paths = &painter->paths;
    ARRAY_RESERVE(&paths->points, command->path.count);
    paths->points.count = command->path.count;
    for (size_t i = 0; i < paths->points.count; i++)
        paths->points.items[i] = sheet_point(sheet, list->points.items[command->path.first + i]);
    Ink ink = sheet_ink(sheet, command->path.color);
    if (command->kind == DRAW_LINE)
        paths_stroke(paths, sheet, command->path.thickness * sheet->view.scale, &ink);
    else
        paths_fill(paths, sheet, &ink);
}

static void paint_command(Painter *painter, const DrawList *list, const DrawCommand *command) {
    if (command->kind == DRAW_IMAGE)
        sprites_paint(&painter->images, &painter->sheet, &command->image);
    else if (command->kind == DRAW_RECT)
        shapes_paint(&painter->paths, &painter->sheet, &command->rect);
    else if (command->kind == DRAW_TEXT)
        lettering_paint(&painter->lettering, &painter->sheet,
                        list->strings.bytes + command->text.offset, command->text.at,
                        command->text.style);
    else
        paint_path(painter, list, command);
}

// Once the sheet is full, the rest of that view is left out. The views after it share a little more
// effort, so that the studio, which comes last, can still say what is wrong.
static bool paint_all(Painter *painter, const DrawList *list, const View *outer) {
    Sheet *sheet = &painter->sheet;
    int pardons = 0;
    for (size_t i = 0; i < list->commands.count; i++) {
        const DrawCommand *command = &list->commands.items[i];
        if (command->kind == DRAW_VIEW) {
            set_view(sheet, outer, command->view);
            if (sheet_full(sheet) && pardons++ < MOST_PARDONS)
                sheet->effort -= sheet_effort(sheet) - (MAX_EFFORT - MAX_EFFORT / 32);
        } else if (!sheet_full(sheet)) {
            paint_command(painter, list, command);
        }
    }
    return pardons == 0 && !sheet_full(sheet);
}

Sheet *painter_paint(Painter *painter, const DrawList *list, Rect part, int width, int height) {
    Sheet *sheet = &painter->sheet;
    sheet_begin(sheet, width, height);
    float scale = fminf((float)width / part.width, (float)height / part.height);
    View outer = {.clip = {0, 0, (float)width, (float)height},
                  .origin = {-part.x * scale, -part.y * scale},
                  .scale = scale};
    set_view(sheet, &outer, (View){.clip = part, .scale = 1, .opacity = 1});
    bool overworked = !paint_all(painter, list, &outer);
    if (overworked && !painter->overworked)
        error_set(fault_raise(&painter->fault), ERROR_FAULT,
                  "one frame draws more than the limit of a billion pixels");
    painter->overworked = overworked;
    images_end_frame(&painter->images);
    return sheet;
}

bool painter_collect_fault(Painter *painter, Error *error) {
    return fault_collect(&painter->images.fault, error) || fault_collect(&painter->fault, error);
}

void painter_free(Painter *painter) {
    ARRAY_FREE(&painter->sheet.blits);
    stamps_free(&painter->sheet.stamps);
    images_reset(&painter->images, NULL);
    lettering_free(&painter->lettering);
    paths_free(&painter->paths);
}
