#include "studio/measure/slope.h"

#include "base/path.h"

#include <math.h>

enum { BUTTON_HEIGHT = 16, TANGENT_POINTS = 40 };

static size_t nearest(const Vector *points, size_t count, double x) {
    size_t best = 0;
    for (size_t i = 1; i < count; i++)
        best = fabs(points[i].x - x) < fabs(points[best].x - x) ? i : best;
    return best;
}

// Metres a second, each second, are m/s².
static Path slope_unit(const char *y_unit, const char *x_unit) {
    const char *under = strchr(y_unit, '/');
    if (!*x_unit)
        return path_format("%s", y_unit);
    if (under && string_equal(under + 1, x_unit))
        return path_format("%s²", y_unit);
    return path_format(strpbrk(x_unit, "/ ") ? "%s/(%s)" : "%s/%s", y_unit, x_unit);
}

// In the corner that is furthest from what is being measured.
static void draw_reading(const Plot *plot, const char *text, Point measured) {
    Ui *ui = plot->ui;
    TextStyle style = ui_tinted(ui, TEXT_SMALL, ui->theme->changed);
    Rect room = rect_inset(plot->inner, 2, 2);
    Point centre = rect_centre(room);
    float width = fminf(ui_text_width(ui, text, style) + 9, room.width),
          height = ui_paragraph_height(ui, text, style, width - 8) + 2;
    room = measured.y < centre.y ? cut_bottom(&room, height) : cut_top(&room, height);
    room = measured.x < centre.x ? cut_right(&room, width) : cut_left(&room, width);
    draw_rect(ui->list, room, 3, color_faded(ui->theme->well, 0.9F));
    ui_text_box(ui, rect_inset(room, 4, 0), text, style);
}

static void draw_triangle(const Plot *plot, Vector from, Vector to, Color color) {
    Vector sides[] = {from, {to.x, from.y}, to}, chord[] = {from, to};
    plot_line(plot, sides, COUNT_OF(sides), (Pen){color, 1.5F, .stroke = STROKE_DOTTED});
    plot_line(plot, chord, COUNT_OF(chord), (Pen){.color = color});
    plot_marker(plot, from, NULL, color);
    plot_marker(plot, to, NULL, color);
}

static void draw_tangent(const Plot *plot, Vector at, double gradient, Color color) {
    double reach = (plot->x.max - plot->x.min) * TANGENT_POINTS / plot->inner.width;
    Vector ends[] = {{at.x - reach, at.y - reach * gradient},
                     {at.x + reach, at.y + reach * gradient}};
    plot_line(plot, ends, COUNT_OF(ends), (Pen){.color = color});
    plot_marker(plot, at, NULL, color);
}

void slope_draw(const Slope *slope, const Plot *plot, const Vector *points, size_t count,
                double cursor, const char *x_unit) {
    if (!slope->on || count < 2)
        return;
    size_t a = nearest(points, count, slope->laid ? fmin(slope->from.x, slope->to.x) : cursor),
           b = nearest(points, count, slope->laid ? fmax(slope->from.x, slope->to.x) : cursor);
    Vector from = points[a - (a == b && a > 0)], to = points[b + (a == b && b + 1 < count)];
    double rise = to.y - from.y, run = to.x - from.x;
    if (!isfinite(rise / run))
        return;
    const char *y_unit = plot->y.label ? plot->y.label : "";
    Path answer =
        path_format("%s %s", plot_number(rise / run).text, slope_unit(y_unit, x_unit).text);
    Path sum = path_format("%s %s ÷ %s %s = %s", plot_number(rise).text, y_unit,
                           plot_number(run).text, x_unit, answer.text);
    if (a == b)
        draw_tangent(plot, points[a], rise / run, plot->ui->theme->changed);
    else
        draw_triangle(plot, from, to, plot->ui->theme->changed);
    draw_reading(plot, a == b ? answer.text : sum.text,
                 plot_point(plot, (Vector){from.x + run / 2, from.y + rise / 2}));
}

void slope_widgets(Slope *slope, const Plot *plot, Rect area) {
    Ui *ui = plot->ui;
    ButtonLook look = {"Slope", "Drag along the line to measure its slope", .lit = slope->on,
                       .flat = true};
    Rect corner = cut_bottom(&area, BUTTON_HEIGHT);
    if (ui_button_right(ui, &corner, look))
        *slope = (Slope){.on = !slope->on};
    bool begins = ui_pressed(ui, plot->inner);
    if (!slope->on || !ui_dragged(ui, plot->inner, path_format("slope %s", plot->title).text))
        return;
    slope->to = plot_value(plot, ui->pointer);
    slope->from = begins ? slope->to : slope->from;
    slope->laid = true;
}
