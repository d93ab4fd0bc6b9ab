// Plays a DrawList on the page's canvas. Shapes land on whole pixels, as they do on the desktop.
#include "base/hash.h"
#include "platform/render/pixel_grid.h"
#include "platform/web/page.h"
#include "platform/web/web.h"

// Work is counted in pixels. This much takes a browser with no GPU a second or two.
#define MOST_EFFORT 1e9
enum { EFFORT_OF_A_CALL = 1500, EFFORT_OF_A_POINT = 500, LARGEST_TEXT = 1024 };

typedef struct {
    View outer, view; // the first maps the list's pixels to the canvas's
    PixelBox clip;
    PixelGrid grid; // the view and the clip are in its pixels
    double effort;
    bool additive;
    ARRAY(Point) points;
} Brush;

static Point mapped(const View *view, Point point) {
    return (Point){view->origin.x + point.x * view->scale, view->origin.y + point.y * view->scale};
}

static Rect mapped_rect(const View *view, Rect rect) {
    Point corner = mapped(view, (Point){rect.x, rect.y});
    return (Rect){corner.x, corner.y, rect.width * view->scale, rect.height * view->scale};
}

static void set_additive(Brush *brush, bool additive) {
    if (brush->additive != additive)
        page_additive(additive);
    brush->additive = additive;
}

static void set_view(Brush *brush, View view) {
    const View *outer = &brush->outer;
    view.clip = mapped_rect(outer, view.clip);
    PixelBox clip = pixel_box_nearest(rect_common(view.clip, outer->clip));
    view.origin = mapped(outer, view.origin);
    view.scale *= outer->scale;
    view.grid *= outer->scale;
    PixelGrid grid = pixel_grid_enter(&view, &clip);
    brush->view = view;
    set_additive(brush, false); // a new clip would undo it
    if (memcmp(&clip, &brush->clip, sizeof clip) != 0 ||
        memcmp(&grid, &brush->grid, sizeof grid) != 0)
        page_clip(clip.left, clip.top, pixel_box_width(clip), pixel_box_height(clip), grid.corner.x,
                  grid.corner.y, grid.zoom);
    brush->grid = grid;
    brush->clip = clip;
}

// Counts the effort of covering the box, if it shows.
static bool shows(Brush *brush, PixelBox box) {
    box = pixel_box_common(box, brush->clip);
    if (pixel_box_empty(box))
        return false;
    brush->effort += EFFORT_OF_A_CALL + (double)pixel_box_width(box) * pixel_box_height(box);
    return true;
}

static Color ink(const Brush *brush, Color color) {
    return brush->view.opacity < 1 ? color_faded(color, brush->view.opacity) : color;
}

static void paint_rect(Brush *brush, const RectShape *shape) {
    Rect area = mapped_rect(&brush->view, shape->area);
    PixelBox box = pixel_box_of_shape(area, shape->radius > 0);
    if (!(area.width > 0 && area.height > 0) || !shows(brush, box))
        return;
    int width = pixel_box_width(box), height = pixel_box_height(box);
    int side = int_min(width, height), thickness = 0;
    if (shape->thickness > 0)
        thickness = int_max(nearest_pixel(shape->thickness * brush->view.scale), 1);
    page_rect(box.left, box.top, width, height, ink(brush, shape->color),
              ink(brush, shape->bottom_color),
              fminf(shape->radius * brush->view.scale, (float)side / 2),
              2 * thickness < side ? thickness : 0);
}

// It fits a double's 53 bits.
static double pose_key(const Brush *brush, const ImageShape *shape, PixelPoint size) {
    uint64_t flags = (uint64_t)shape->flip_x | (uint64_t)shape->flip_y << 1U |
                     (uint64_t)brush->view.pixelated << 2U;
    Hash hash = hash_bytes(shape->image, &shape->source, sizeof shape->source);
    hash = hash_integer(hash_bytes(hash, &size, sizeof size), (shape->tint & ~0xFFU) | flags);
    return (double)(hash >> 11U);
}

static void paint_image(Brush *brush, const ImageShape *shape) {
    Rect area = mapped_rect(&brush->view, shape->area);
    PixelPoint size = {pixels_to_cover(area.width), pixels_to_cover(area.height)};
    int x = nearest_pixel(area.x), y = nearest_pixel(area.y);
    int reach = shape->angle != 0 ? int_max(size.x, size.y) / 2 : 0;
    if (area.width > 0 && area.height > 0 &&
        shows(brush, pixel_box(x - reach, y - reach, size.x + 2 * reach, size.y + 2 * reach)))
        page_image(pose_key(brush, shape, size), shape->image, &shape->source, x, y, size.x, size.y,
                   shape->angle, ink(brush, shape->tint), shape->flip_x, shape->flip_y,
                   brush->view.pixelated);
}

static void paint_text(Brush *brush, const char *text, Point at, TextStyle style) {
    float size = fminf(style.size * brush->view.scale, LARGEST_TEXT);
    at = mapped(&brush->view, at);
    PixelBox line = {brush->clip.left, nearest_pixel(at.y - size), brush->clip.right,
                     nearest_pixel(at.y + size)};
    if (*text && size >= 1 && shows(brush, line))
        page_text(text, at.x, at.y, size, style.face, style.font,
                  style.font && brush->view.pixelated, style.align, ink(brush, style.color),
                  ink(brush, style.outline));
}

static void paint_path(Brush *brush, const Point *points, const DrawCommand *command) {
    size_t count = command->path.count;
    float thickness = command->path.thickness * brush->view.scale;
    if (count == 0 || (command->kind == DRAW_LINE && !(thickness > 0)))
        return;
    Point *placed = ARRAY_RESERVE(&brush->points, count);
    Point least = mapped(&brush->view, points[0]), most = least;
    for (size_t i = 0; i < count; i++) {
        placed[i] = mapped(&brush->view, points[i]);
        least = (Point){fminf(least.x, placed[i].x), fminf(least.y, placed[i].y)};
        most = (Point){fmaxf(most.x, placed[i].x), fmaxf(most.y, placed[i].y)};
    }
    Rect bounds = {least.x, least.y, most.x - least.x, most.y - least.y};
    if (!shows(brush, pixel_box_nearest(rect_inset(bounds, -thickness - 1, -thickness - 1))))
        return;
    brush->effort += (double)count * EFFORT_OF_A_POINT;
    page_path(placed, count, ink(brush, command->path.color), thickness);
}

static void paint_command(Brush *brush, const DrawList *list, const DrawCommand *command) {
    set_additive(brush, command->additive);
    switch (command->kind) {
    case DRAW_VIEW:
        set_view(brush, command->view);
        break;
    case DRAW_RECT:
        paint_rect(brush, &command->rect);
        break;
    case DRAW_IMAGE:
        paint_image(brush, &command->image);
        break;
    case DRAW_TEXT:
        paint_text(brush, list->strings.bytes + command->text.offset, command->text.at,
                   command->text.style);
        break;
    case DRAW_LINE:
    case DRAW_POLYGON:
        paint_path(brush, list->points.items + command->path.first, command);
        break;
    }
}

bool web_paint(const DrawList *list, size_t own, Rect part, PixelPoint size, bool on_screen) {
    float scale = fminf((float)size.x / part.width, (float)size.y / part.height);
    Brush brush = {.outer = {.clip = {0, 0, (float)size.x, (float)size.y},
                             .origin = {-part.x * scale, -part.y * scale},
                             .scale = scale},
                   .clip = {0, 0, size.x, size.y},
                   .grid = {.zoom = 1}};
    bool whole = true;
    page_begin(on_screen, size.x, size.y);
    set_view(&brush, (View){.clip = part, .scale = 1, .opacity = 1});
    for (size_t i = 0; i < list->commands.count; i++) {
        const DrawCommand *command = &list->commands.items[i];
        if (i >= own || brush.effort <= MOST_EFFORT || command->kind == DRAW_VIEW)
            paint_command(&brush, list, command);
        else
            whole = false;
    }
    page_end();
    ARRAY_FREE(&brush.points);
    return whole;
}
