#include "draw/transform.h"

#include "base/maths.h"
#include "draw/rect.h"

enum { STEPS_A_CORNER = 8 };

static Point moved(Point point, Transform transform) {
    float cosine = cosf(transform.angle) * transform.scale;
    float sine = sinf(transform.angle) * transform.scale;
    return (Point){transform.shift.x + point.x * cosine - point.y * sine,
                   transform.shift.y + point.x * sine + point.y * cosine};
}

static Rect moved_upright(Rect area, Transform transform) {
    Point centre = moved(rect_centre(area), transform);
    float width = area.width * transform.scale, height = area.height * transform.scale;
    return (Rect){centre.x - width / 2, centre.y - height / 2, width, height};
}

static void add_corner(DrawList *list, Rect inner, float radius, int quarter) {
    float x = quarter == 0 || quarter == 3 ? inner.x + inner.width : inner.x;
    float y = quarter < 2 ? inner.y + inner.height : inner.y;
    for (int step = 0; step <= (radius > 0 ? STEPS_A_CORNER : 0); step++) {
        float angle = ((float)quarter + (float)step / STEPS_A_CORNER) * (float)PI / 2;
        *ARRAY_PUSH(&list->points) = (Point){x + radius * cosf(angle), y + radius * sinf(angle)};
    }
}

static void make_path(DrawList *list, DrawCommand *command) {
    RectShape shape = command->rect;
    Rect area = rect_inset(shape.area, shape.thickness / 2, shape.thickness / 2);
    float radius =
        fminf(fmaxf(shape.radius - shape.thickness / 2, 0), fminf(area.width, area.height) / 2);
    uint32_t first = (uint32_t)list->points.count;
    for (int quarter = 0; quarter < 4; quarter++)
        add_corner(list, rect_inset(area, radius, radius), radius, quarter);
    Point start = list->points.items[first];
    *ARRAY_PUSH(&list->points) = start;
    *command = (DrawCommand){
        shape.thickness > 0 ? DRAW_LINE : DRAW_POLYGON,
        .path = {first, (uint32_t)list->points.count - first, shape.color, shape.thickness},
        .additive = command->additive};
}

static bool is_circle(const RectShape *shape) {
    return shape->area.width == shape->area.height && 2 * shape->radius >= shape->area.width;
}

void transform_command(DrawList *list, DrawCommand *command, Transform transform) {
    if (command->kind == DRAW_RECT && transform.angle != 0 && !is_circle(&command->rect))
        make_path(list, command);
    if (command->kind == DRAW_RECT) {
        command->rect.area = moved_upright(command->rect.area, transform);
        command->rect.radius *= transform.scale;
        command->rect.thickness *= transform.scale;
    } else if (command->kind == DRAW_IMAGE) {
        command->image.area = moved_upright(command->image.area, transform);
        command->image.angle += transform.angle;
    } else if (command->kind == DRAW_TEXT) {
        command->text.at = moved(command->text.at, transform);
        command->text.style.size *= transform.scale;
    } else if (command->kind != DRAW_VIEW) {
        Point *points = list->points.items + command->path.first;
        for (size_t i = 0; i < command->path.count; i++)
            points[i] = moved(points[i], transform);
        command->path.thickness *= transform.scale;
    }
}
