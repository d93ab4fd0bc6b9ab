#include "draw/ui/curve_editor.h"

#include "base/maths.h"
#include "draw/ui/plot.h"

enum { REACH = 12, STEPS_ACROSS = 100 };

static bool is_same(const Polyline *a, const Polyline *b) {
    size_t same = 0;
    while (same < a->count && same < b->count && a->points[same].x == b->points[same].x &&
           a->points[same].y == b->points[same].y)
        same++;
    return same == a->count && same == b->count;
}

static size_t point_under(const Plot *plot, const Polyline *line) {
    size_t nearest = NOT_FOUND;
    float least = REACH;
    for (size_t i = 0; i < line->count; i++) {
        Point at = plot_point(plot, line->points[i]), pointer = plot->ui->pointer;
        float distance = hypotf(at.x - pointer.x, at.y - pointer.y);
        nearest = distance < least ? i : nearest;
        least = fminf(distance, least);
    }
    return nearest;
}

static double snapped(SliderRange range, double value) {
    return clamp(slider_stepped(range, 0, round(value / range.step)), range.min, range.max);
}

static Vector pointer_value(const Plot *plot, SliderRange range) {
    Vector at = plot_value(plot, plot->ui->pointer);
    double step = axis_step(plot->x.max - plot->x.min, STEPS_ACROSS);
    return (Vector){snapped((SliderRange){plot->x.min, plot->x.max, step, 0}, at.x),
                    snapped(range, at.y)};
}

// Gives its index, or NOT_FOUND if there is no room for one there.
static size_t add_point(Polyline *line, Vector at) {
    size_t index = 0;
    while (index < line->count && line->points[index].x < at.x)
        index++;
    if (index == 0 || index == line->count || line->points[index].x == at.x ||
        line->count == POLYLINE_POINTS)
        return NOT_FOUND;
    memmove(line->points + index + 1, line->points + index, (line->count++ - index) * sizeof at);
    line->points[index] = at;
    return index;
}

static bool is_inner(const Polyline *line, size_t index) {
    return index > 0 && index < line->count - 1;
}

static void move_point(Polyline *line, size_t index, Vector to) {
    Vector *point = &line->points[index];
    if (is_inner(line, index) && to.x > point[-1].x && to.x < point[1].x)
        point->x = to.x;
    point->y = to.y;
}

static void remove_if_asked(Ui *ui, Polyline *line, size_t index) {
    if (ui->event.kind != UI_DOWN || ui->event.button != button_named("mouse_right") ||
        !is_inner(line, index))
        return;
    memmove(line->points + index, line->points + index + 1,
            (--line->count - index) * sizeof(Vector));
    ui_use_event(ui);
}

// Taking hold of a point does not move it.
static void follow_pointer(const Plot *plot, Rect area, const char *id, SliderRange range,
                           CurveDrag *drag, Polyline *line) {
    Ui *ui = plot->ui;
    Vector at = pointer_value(plot, range);
    bool moves = ui->event.kind == UI_MOVE;
    if (ui_pressed(ui, area)) {
        *drag = (CurveDrag){*line, point_under(plot, line)};
        if (drag->point == NOT_FOUND)
            drag->point = add_point(&drag->line, at);
    }
    if (!ui_dragged(ui, area, id) || drag->point == NOT_FOUND)
        return;
    if (moves)
        move_point(&drag->line, drag->point, at);
    *line = drag->line;
}

static void draw_points(const Plot *plot, const Polyline *line, size_t lit, Color color) {
    Ui *ui = plot->ui;
    for (size_t i = 0; i < line->count; i++) {
        Point at = plot_point(plot, line->points[i]);
        draw_circle(ui->list, at, i == lit ? 7.5F : 6, color);
        draw_circle(ui->list, at, i == lit ? 5.5F : 4, ui->theme->text);
    }
    if (lit >= line->count)
        return;
    char text[80];
    string_format(text, sizeof text, "%.6g \u2192 %.6g", line->points[lit].x, line->points[lit].y);
    Rect corner = rect_inset(plot->inner, UI_MARGIN, 2);
    bool is_high = plot_point(plot, line->points[lit]).y < rect_centre(corner).y;
    ui_label(ui, is_high ? cut_bottom(&corner, 18) : cut_top(&corner, 18), text,
             ui_aligned(ui, TEXT_STRONG, ALIGN_CENTRE));
}

static void cover(Plot *plot, const Polyline *line) {
    for (size_t i = 0; i < line->count; i++) {
        axis_cover(&plot->x, line->points[i].x);
        axis_cover(&plot->y, line->points[i].y);
    }
}

bool ui_curve_editor(Ui *ui, Rect area, const char *id, CurveLook look, CurveDrag *drag,
                     Polyline *line) {
    Polyline before = *line;
    Plot plot = {.x = {AXIS_EMPTY, .exact = true},
                 .y = {look.range.min, look.range.max, .exact = true}};
    cover(&plot, look.saved);
    cover(&plot, line);
    bool changed = !is_same(line, look.saved);
    Color color = changed ? ui->theme->changed : ui->theme->accent;
    plot_begin(&plot, ui, area);
    if (changed)
        plot_line(&plot, look.saved->points, look.saved->count,
                  (Pen){ui->theme->muted, .stroke = STROKE_DASHED});
    plot_line(&plot, line->points, line->count, (Pen){.color = color});
    plot_end(&plot);
    size_t under = ui_hovered(ui, area) ? point_under(&plot, line) : NOT_FOUND;
    draw_points(&plot, line, ui_holding(ui, id) ? drag->point : under, color);
    remove_if_asked(ui, line, under);
    follow_pointer(&plot, area, id, look.range, drag, line);
    return !is_same(line, &before);
}
