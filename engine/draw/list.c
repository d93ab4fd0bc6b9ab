#include "draw/list.h"

#include <utf8proc.h>

#include "base/maths.h"

void draw_view(DrawList *list, View view) {
    *ARRAY_PUSH(&list->commands) = (DrawCommand){DRAW_VIEW, .view = view};
}

void draw_shape(DrawList *list, RectShape shape) {
    *ARRAY_PUSH(&list->commands) = (DrawCommand){DRAW_RECT, .rect = shape};
}

void draw_rect(DrawList *list, Rect area, float radius, Color color) {
    draw_shape(list, (RectShape){area, color, color, radius, 0});
}

void draw_outline(DrawList *list, Rect area, float radius, float thickness, Color color) {
    draw_shape(list, (RectShape){area, color, color, radius, thickness});
}

void draw_circle(DrawList *list, Point centre, float radius, Color color) {
    Rect area = {centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
    draw_rect(list, area, radius, color);
}

void draw_image(DrawList *list, ImageShape shape) {
    *draw_image_in_place(list) = shape;
}

bool text_runs_leftward(const char *text, size_t length) {
    for (const char *end = text + length; text < end && *text;) {
        int kind = utf8proc_get_property((utf8proc_int32_t)utf8_next(&text))->bidi_class;
        if (kind == UTF8PROC_BIDI_CLASS_L || kind == UTF8PROC_BIDI_CLASS_R ||
            kind == UTF8PROC_BIDI_CLASS_AL)
            return kind != UTF8PROC_BIDI_CLASS_L;
    }
    return false;
}

void draw_text(DrawList *list, const char *text, size_t length, Point at, TextStyle style) {
    draw_text_line(list, text, length, at, style, text_runs_leftward(text, length));
}

void draw_text_line(DrawList *list, const char *text, size_t length, Point at, TextStyle style,
                    bool leftward) {
    uint32_t offset = (uint32_t)list->strings.length;
    utf8proc_uint8_t mark[4];
    if (leftward)
        text_add(&list->strings, mark, (size_t)utf8proc_encode_char(TEXT_LEFTWARD_MARK, mark));
    text_add(&list->strings, text, length);
    text_add(&list->strings, "", 1);
    *ARRAY_PUSH(&list->commands) = (DrawCommand){DRAW_TEXT, .text = {offset, at, style}};
}

static uint32_t add_points(DrawList *list, const Point *points, size_t count) {
    size_t first = list->points.count;
    for (size_t i = 0; i < count; i++)
        *ARRAY_PUSH(&list->points) = points[i];
    return (uint32_t)first;
}

void draw_line(DrawList *list, const Point *points, size_t count, float thickness, Color color) {
    uint32_t first = add_points(list, points, count);
    *ARRAY_PUSH(&list->commands) =
        (DrawCommand){DRAW_LINE, .path = {first, (uint32_t)count, color, thickness}};
}

void draw_polygon(DrawList *list, const Point *points, size_t count, Color color) {
    uint32_t first = add_points(list, points, count);
    *ARRAY_PUSH(&list->commands) =
        (DrawCommand){DRAW_POLYGON, .path = {first, (uint32_t)count, color, 0}};
}

static void fade(DrawCommand *command, float opacity) {
    if (command->kind == DRAW_RECT) {
        command->rect.color = color_faded(command->rect.color, opacity);
        command->rect.bottom_color = color_faded(command->rect.bottom_color, opacity);
    } else if (command->kind == DRAW_IMAGE) {
        command->image.tint = color_faded(command->image.tint, opacity);
    } else if (command->kind == DRAW_TEXT) {
        command->text.style.color = color_faded(command->text.style.color, opacity);
        command->text.style.outline = color_faded(command->text.style.outline, opacity);
    } else if (command->kind != DRAW_VIEW) {
        command->path.color = color_faded(command->path.color, opacity);
    }
}

void draw_list_blend(DrawList *list, size_t first, float opacity, bool additive) {
    for (size_t i = first; i < list->commands.count; i++) {
        list->commands.items[i].additive |= additive;
        if (opacity < 1)
            fade(&list->commands.items[i], opacity);
    }
}

void draw_list_append(DrawList *list, const DrawList *more) {
    uint32_t strings = (uint32_t)list->strings.length;
    uint32_t points = add_points(list, more->points.items, more->points.count);
    text_add(&list->strings, more->strings.bytes, more->strings.length);
    for (size_t i = 0; i < more->commands.count; i++) {
        DrawCommand *command = ARRAY_PUSH(&list->commands);
        *command = more->commands.items[i];
        if (command->kind == DRAW_TEXT)
            command->text.offset += strings;
        else if (command->kind == DRAW_LINE || command->kind == DRAW_POLYGON)
            command->path.first += points;
    }
}

void draw_list_clear(DrawList *list) {
    list->commands.count = list->points.count = 0;
    text_clear(&list->strings);
}

void draw_list_free(DrawList *list) {
    ARRAY_FREE(&list->commands);
    ARRAY_FREE(&list->points);
    text_free(&list->strings);
}

Color color_faded(Color color, float opacity) {
    return (color & 0xFFFFFF00U) | (Color)((color & 0xFFU) * clamp(opacity, 0, 1) + 0.5);
}
