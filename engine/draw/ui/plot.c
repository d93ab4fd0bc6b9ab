#include "draw/ui/plot.h"

#include "base/maths.h"

enum { LINE_HEIGHT = 18, TICK_GAP = 5, RUN_POINTS = 256, SWATCH = 20, MOST_TICKS = 40 };
enum { POINTS_PER_TICK_ACROSS = 56, POINTS_PER_TICK_DOWN = 26 };

// Data far outside the plot is drawn this many plots away, which keeps the renderer's sums small.
#define FARTHEST 20.0

void axis_cover(Axis *axis, double value) {
    if (!isfinite(value))
        return;
    axis->min = lesser(axis->min, value);
    axis->max = greater(axis->max, value);
}

double axis_step(double span, double count) {
    double least = span / greater(count, 1);
    if (!(least > 0) || !isfinite(least))
        return 1;
    double power = pow(10, floor(log10(least))), times = least / power - 1e-9;
    return power * (times <= 1 ? 1 : times <= 2 ? 2 : times <= 5 ? 5 : 10);
}

// Gives the axis a span and round ends, and returns the distance between its ticks.
static double fit_axis(Axis *axis, double ticks) {
    if (!(axis->min <= axis->max) || !isfinite(axis->max - axis->min))
        axis->min = 0, axis->max = 1;
    if (axis->max - axis->min <= fabs(axis->max) * 1e-9) {
        double margin = axis->max == 0 || axis->whole ? 1 : fabs(axis->max) / 10;
        axis->min -= margin;
        axis->max += margin;
    }
    double step = axis_step(axis->max - axis->min, clamp(ticks, 2, MOST_TICKS / 2.0));
    step = axis->whole ? greater(step, 1) : step;
    step = axis->least_step > step ? axis_step(axis->least_step, 1) : step;
    if (!axis->exact) {
        axis->min = floor(axis->min / step + 1e-9) * step;
        axis->max = ceil(axis->max / step - 1e-9) * step;
    }
    return step;
}

typedef struct {
    double values[MOST_TICKS];
    Name labels[MOST_TICKS];
    size_t count;
} Ticks;

static Ticks ticks_of(Axis *axis, double wanted) {
    Ticks ticks = {.count = 0};
    double step = fit_axis(axis, wanted), first = ceil(axis->min / step - 1e-9);
    for (; ticks.count < MOST_TICKS; ticks.count++) {
        double value = (first + (double)ticks.count) * step + 0.0;
        if (value > axis->max + step * 1e-9)
            break;
        ticks.values[ticks.count] = value;
        string_format(ticks.labels[ticks.count].text, sizeof(Name), "%.8g%s",
                      axis->percent ? value * 100 : value, axis->percent ? "%" : "");
    }
    return ticks;
}

static float share_along(const Axis *axis, double value) {
    double share = clamp((value - axis->min) / (axis->max - axis->min), -FARTHEST, FARTHEST);
    return (float)(axis->flipped ? 1 - share : share);
}

static double value_along(const Axis *axis, double share) {
    return lerp(axis->min, axis->max, axis->flipped ? 1 - share : share);
}

Point plot_point(const Plot *plot, Vector value) {
    Rect inner = plot->inner;
    return (Point){inner.x + inner.width * share_along(&plot->x, value.x),
                   inner.y + inner.height * (1 - share_along(&plot->y, value.y))};
}

Vector plot_value(const Plot *plot, Point point) {
    Rect inner = plot->inner;
    return (Vector){value_along(&plot->x, (point.x - inner.x) / inner.width),
                    value_along(&plot->y, 1 - (point.y - inner.y) / inner.height)};
}

// The points of a line that are waiting to be drawn.
typedef struct {
    DrawList *list;
    Pen pen;
    Point points[RUN_POINTS];
    size_t count;
    size_t part; // of the pen's pattern, which runs on from one segment to the next
    float used;  // of that part
} Run;

// The lengths of ink, gap, ink and gap.
static const float PATTERNS[STROKE_COUNT][4] = {
    [STROKE_DASHED] = {4, 5, 4, 5},
    [STROKE_DOTTED] = {0.6F, 4, 0.6F, 4},
    [STROKE_LONG_DASHED] = {12, 5, 12, 5},
    [STROKE_DASH_DOTTED] = {8, 4.5F, 0.6F, 4.5F},
};

static Point between(Point from, Point to, float share) {
    return (Point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static void draw_dashes(Run *run, Point from, Point to) {
    float length = hypotf(to.x - from.x, to.y - from.y), done = 0;
    while (done < length) {
        float left = PATTERNS[run->pen.stroke][run->part] - run->used;
        float end = fminf(done + left, length);
        Point dash[] = {between(from, to, done / length), between(from, to, end / length)};
        if (run->part % 2 == 0)
            draw_line(run->list, dash, 2, run->pen.thickness, run->pen.color);
        run->used = end < length ? 0 : run->used + end - done;
        run->part = (run->part + (end < length)) % COUNT_OF(*PATTERNS);
        done = end;
    }
}

static void run_flush(Run *run) {
    if (run->count == 1)
        draw_circle(run->list, run->points[0], run->pen.thickness, run->pen.color);
    else if (run->count > 1 && run->pen.stroke == STROKE_SOLID)
        draw_line(run->list, run->points, run->count, run->pen.thickness, run->pen.color);
    for (size_t i = 1; run->pen.stroke != STROKE_SOLID && i < run->count; i++)
        draw_dashes(run, run->points[i - 1], run->points[i]);
    run->count = 0;
}

static void draw_swatch(const Plot *plot, const LegendEntry *entry, Rect area) {
    float y = rect_centre(area).y;
    run_flush(&(Run){plot->ui->list,
                     {entry->color, 2.5F, .stroke = entry->stroke},
                     {{area.x + 1, y}, {area.x + area.width - 1, y}},
                     .count = 2});
}

// A value has the room of a long one, so that it can change in place.
static float legend_width(const Plot *plot, size_t index) {
    const LegendEntry *entry = &plot->legend[index];
    TextStyle style = ui_style(plot->ui, TEXT_SMALL);
    float value = entry->value ? ui_text_width(plot->ui, " 000000", style) : 0;
    return SWATCH + ui_text_width(plot->ui, ui_phrase(plot->ui, entry->label), style) + value + 14;
}

static void draw_entry(Ui *ui, const LegendEntry *entry, Rect area) {
    TextStyle style = ui_style(ui, TEXT_SMALL);
    const char *label = ui_phrase(ui, entry->label);
    ui_label_left(ui, &area, label, style, 4);
    if (entry->value)
        ui_label(ui, area, entry->value, ui_tinted(ui, TEXT_SMALL, ui->theme->text));
}

// Beside the heading, and then in as many rows of its own as it needs.
static void draw_legend(const Plot *plot, Rect beside, Rect *area) {
    float total = 0;
    for (size_t i = 0; i < plot->legend_count; i++)
        total += legend_width(plot, i);
    Rect row = total <= beside.width ? cut_right(&beside, total - 9) : beside;
    for (size_t i = 0; i < plot->legend_count; i++) {
        if (legend_width(plot, i) - 10 > row.width && (row.x > area->x || row.height == 0))
            row = cut_top(area, LINE_HEIGHT);
        Rect entry = cut_left(&row, legend_width(plot, i));
        draw_swatch(plot, &plot->legend[i], cut_left(&entry, SWATCH));
        cut_left(&entry, 4);
        draw_entry(plot->ui, &plot->legend[i], entry);
    }
}

static void draw_heading(const Plot *plot, Rect *area) {
    Ui *ui = plot->ui;
    Rect row = cut_top(area, plot->title || plot->y.label ? LINE_HEIGHT + 2 : 0);
    const char *parts[] = {ui_phrase(ui, plot->title), plot->y.label};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        TextStyle style = ui_style(ui, i == 0 ? TEXT_STRONG : TEXT_SMALL);
        if (parts[i])
            ui_label_left(ui, &row, parts[i], style, 8);
    }
    draw_legend(plot, row.height > 0 ? row : (Rect){0}, area);
}

static void draw_tick_label(const Plot *plot, const Name *label, Point at, Align align) {
    TextStyle style = ui_aligned(plot->ui, TEXT_SMALL, align);
    draw_text(plot->ui->list, label->text, strlen(label->text), at, style);
}

static void draw_grid(const Plot *plot, const Ticks *across, const Ticks *down) {
    Ui *ui = plot->ui;
    Rect inner = plot->inner;
    draw_rect(ui->list, inner, 0, ui->theme->well);
    for (size_t i = 0; i < across->count; i++) {
        float x = roundf(plot_point(plot, (Vector){across->values[i], 0}).x);
        draw_rect(ui->list, (Rect){x, inner.y, 1, inner.height}, 0, ui->theme->line);
        draw_tick_label(plot, &across->labels[i], (Point){x, inner.y + inner.height + 10},
                        ALIGN_CENTRE);
    }
    for (size_t i = 0; i < down->count; i++) {
        float y = roundf(plot_point(plot, (Vector){0, down->values[i]}).y);
        draw_rect(ui->list, (Rect){inner.x, y, inner.width, 1}, 0, ui->theme->line);
        draw_tick_label(plot, &down->labels[i], (Point){inner.x - TICK_GAP, y}, ALIGN_RIGHT);
    }
}

void plot_begin(Plot *plot, Ui *ui, Rect area) {
    plot->ui = ui;
    TextStyle small = ui_style(ui, TEXT_SMALL);
    draw_heading(plot, &area);
    Rect caption = cut_bottom(&area, plot->x.label ? LINE_HEIGHT - 4 : 0);
    cut_bottom(&area, LINE_HEIGHT);
    cut_top(&area, UI_GAP);
    cut_right(&area, 10);
    Ticks down = ticks_of(&plot->y, area.height / POINTS_PER_TICK_DOWN);
    float gutter = 24; // so that plots above one another mostly line up
    for (size_t i = 0; i < down.count; i++)
        gutter = fmaxf(gutter, ceilf(ui_text_width(ui, down.labels[i].text, small)));
    cut_left(&area, gutter + TICK_GAP);
    Ticks across = ticks_of(&plot->x, area.width / POINTS_PER_TICK_ACROSS);
    plot->inner = area;
    draw_grid(plot, &across, &down);
    small.align = ALIGN_CENTRE;
    if (plot->x.label)
        ui_label(ui, (Rect){area.x, caption.y, area.width, caption.height},
                 ui_phrase(ui, plot->x.label), small);
    ui_begin(ui, rect_inset(area, -1, -1));
}

void plot_end(Plot *plot) {
    ui_end(plot->ui);
}

static void run_add(Run *run, Point point) {
    if (run->count > 0) {
        Point last = run->points[run->count - 1];
        if (fabsf(point.x - last.x) + fabsf(point.y - last.y) < 0.5F)
            return;
        if (run->count == RUN_POINTS) {
            run_flush(run);
            run->points[run->count++] = last;
        }
    }
    run->points[run->count++] = point;
}

static bool is_finite(Vector point) {
    return isfinite(point.x) && isfinite(point.y);
}

void plot_line(const Plot *plot, const Vector *points, size_t count, Pen pen) {
    pen.thickness = pen.thickness > 0 ? pen.thickness : 2;
    Run run = {.list = plot->ui->list, .pen = pen};
    for (size_t i = 0; plot->ui->drawing && i < count; i++) {
        if (!is_finite(points[i])) {
            run_flush(&run);
            continue;
        }
        if (pen.steps && run.count > 0)
            run_add(&run, plot_point(plot, (Vector){points[i].x, points[i - 1].y}));
        run_add(&run, plot_point(plot, points[i]));
    }
    run_flush(&run);
}

void plot_band(const Plot *plot, const Vector *low, const Vector *high, size_t count, Color color) {
    Point outline[RUN_POINTS];
    size_t length = count < RUN_POINTS / 2 ? count : RUN_POINTS / 2;
    for (size_t i = 0; length > 1 && i < length; i++) {
        size_t sample = i * (count - 1) / (length - 1);
        outline[i] = plot_point(plot, low[sample]);
        outline[2 * length - 1 - i] = plot_point(plot, high[sample]);
    }
    if (length > 1)
        draw_polygon(plot->ui->list, outline, 2 * length, color);
}

void plot_box(const Plot *plot, Vector corner, Vector opposite, Color color) {
    Point a = plot_point(plot, corner), b = plot_point(plot, opposite);
    a = (Point){roundf(a.x), roundf(a.y)}; // so that neighbours meet without a seam
    b = (Point){roundf(b.x), roundf(b.y)};
    Rect box = {fminf(a.x, b.x), fminf(a.y, b.y), fabsf(b.x - a.x), fabsf(b.y - a.y)};
    draw_rect(plot->ui->list, box, 0, color);
}

void plot_marker(const Plot *plot, Vector at, const char *label, Color color) {
    if (!is_finite(at))
        return;
    Ui *ui = plot->ui;
    Rect inner = plot->inner;
    Point dot = plot_point(plot, at);
    draw_circle(ui->list, dot, 5, ui->theme->well);
    draw_circle(ui->list, dot, 3.5F, color);
    if (!label)
        return;
    TextStyle style = ui_tinted(ui, TEXT_SMALL, ui->theme->text);
    Rect tag = {dot.x + 7, fmaxf(dot.y - 18, inner.y), ui_text_width(ui, label, style) + 8, 15};
    if (tag.x + tag.width > inner.x + inner.width)
        tag.x = dot.x - 7 - tag.width;
    draw_rect(ui->list, tag, 3, color_faded(ui->theme->well, 0.8F));
    ui_label(ui, rect_inset(tag, 3.5F, 0), label, style);
}

void plot_cursor(const Plot *plot, double x, Color color) {
    float at = roundf(plot_point(plot, (Vector){x, 0}).x);
    draw_rect(plot->ui->list, (Rect){at, plot->inner.y, 1, plot->inner.height}, 0, color);
}

Color plot_heat(double share) {
    // Five samples of viridis.
    static const Color STOPS[] = {0x440154FF, 0x3B528BFF, 0x21918CFF, 0x5EC962FF, 0xFDE725FF};
    size_t spans = COUNT_OF(STOPS) - 1;
    double along = clamp(share, 0, 1) * (double)spans;
    size_t first = (size_t)lesser(along, (double)spans - 1);
    Color color = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        double from = STOPS[first] >> shift & 0xFFU, to = STOPS[first + 1] >> shift & 0xFFU;
        color |= (Color)lround(lerp(from, to, along - (double)first)) << shift;
    }
    return color;
}

Name plot_number(double value) {
    double size = fabs(value);
    Name text;
    if (size >= 1e-9 && size < 1)
        string_format(text.text, sizeof text.text, "%#.3g", value);
    else
        string_format(text.text, sizeof text.text, "%.*f", size < 100 ? 2 : size < 1000,
                      size < 1 ? 0 : value);
    return isnan(value) ? name_of("–") : text;
}
