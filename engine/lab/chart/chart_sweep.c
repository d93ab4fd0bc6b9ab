#include "lab/chart/chart_sweep.h"

#include "lab/chart/chart_trial.h"

enum { MOST_DOTS = 40, KEY_WIDTH = 64, KEY_LINE = 16, KEY_SHADES = 64 };

size_t chart_sweep_maps(const Grid *grid) {
    return grid->count < 2
               ? 1
               : grid_cells(grid) / grid->items[0].values.count / grid->items[1].values.count;
}

static size_t columns_for(size_t maps) {
    return maps <= 3 ? maps : (size_t)ceil(sqrt((double)maps));
}

Point chart_sweep_size(const Grid *grid) {
    size_t maps = chart_sweep_maps(grid), columns = columns_for(maps),
           rows = (maps + columns - 1) / columns;
    if (maps == 1)
        return (Point){760, grid->count == 1 ? 480 : 580};
    return (Point){(float)columns * 380 + 100, (float)rows * 320 + 90};
}

typedef struct {
    char text[200];
} Label;

static Axis axis_for(const Dimension *dimension, Label *label) {
    const Tunable *tunable = dimension->tunable;
    bool number = tunable->type == TUNABLE_NUMBER;
    Text text = {0};
    text_add_string(&text, tunable->name.text);
    if (number && *tunable->unit)
        text_add_format(&text, " (%s)", tunable->unit);
    for (size_t i = 0; !number && i < dimension->values.count; i++)
        text_add_format(&text, "%s %g is %s", i ? "," : ":", dimension->values.items[i],
                        tunable_text(tunable, dimension->values.items[i]).text);
    string_format(label->text, sizeof label->text, "%s", text_string(&text));
    text_free(&text);
    return (Axis){AXIS_EMPTY, label->text, .exact = true, .whole = !number};
}

static const Metric *metric_of(const Sweep *sweep) {
    return &sweep->trials[0].tally.metric;
}

static bool shows_shares(const Sweep *sweep) {
    return sweep->reaches || metric_of(sweep)->kind == METRIC_WINS;
}

static Name figure_text(const Sweep *sweep, size_t row) {
    double value = sweep_estimate(sweep, row, STATISTIC_MEDIAN).value;
    if (isnan(value))
        return name_of("–");
    if (!sweep->reaches)
        return chart_figure(&sweep->trials[row].tally, STATISTIC_MEDIAN);
    return name_of(!sweep->seeks_goal ? path_format("%.0f%%", 100 * value).text
                   : value > 0        ? "yes"
                                      : "no");
}

// The curve.

static double value_in_row(const Sweep *sweep, size_t row, size_t along) {
    return sweep->grid.items[along]
        .values.items[grid_index(&sweep->grid, sweep->first + row, along)];
}

static void draw_series(const Plot *plot, const Sweep *sweep, Statistic statistic, Pen pen) {
    size_t count = sweep->count, banded = 0;
    Vector *line = memory_zeroed((3 * count + 1) * sizeof *line), *low = line + count,
           *high = low + count;
    for (size_t row = 0; row < count; row++) {
        Estimate estimate = sweep_estimate(sweep, row, statistic);
        line[row] = (Vector){value_in_row(sweep, row, 0), estimate.value};
        low[banded] = (Vector){line[row].x, estimate.low};
        high[banded] = (Vector){line[row].x, estimate.high};
        banded += isnan(estimate.low) ? 0 : 1;
    }
    plot_band(plot, low, high, banded, color_faded(pen.color, 0.18F));
    plot_line(plot, line, count, pen);
    for (size_t row = 0; pen.stroke == STROKE_SOLID && count <= MOST_DOTS && row < count; row++)
        plot_marker(plot, line[row], NULL, pen.color);
    memory_free(line);
}

static void draw_curve(Ui *ui, Rect area, const Sweep *sweep) {
    Label across, down;
    Name measured = metric_label(metric_of(sweep));
    bool share = shows_shares(sweep);
    string_format(down.text, sizeof down.text, "%s, with 95%% intervals", measured.text);
    if (sweep->reaches)
        down = sweep->seeks_goal ? (Label){"whether a way to the goal was found"}
                                 : (Label){"things that were reached"};
    LegendEntry legend[] = {{"median", theme_series(ui->theme, 0), .stroke = STROKE_SOLID},
                            {"mean", theme_series(ui->theme, 1), .stroke = STROKE_DASHED}};
    Plot plot = {axis_for(&sweep->grid.items[0], &across),
                 {0, 1, .label = down.text, .percent = share},
                 .legend = legend,
                 .legend_count = share ? 0 : 2};
    for (size_t row = 0; row < sweep->count; row++) {
        const Tally *tally = &sweep->trials[row].tally;
        axis_cover(&plot.x, value_in_row(sweep, row, 0));
        if (!trial_has_figures(&sweep->trials[row]))
            continue;
        for (Statistic statistic = STATISTIC_MEDIAN; statistic <= STATISTIC_MEAN && !share;
             statistic++)
            axis_cover(&plot.y, 1.02 * tally_figure(tally, statistic).value);
        if (tally->capped > 0)
            string_format(down.text, sizeof down.text,
                          "%s, with 95%% intervals; rounds stop at a score of %g", measured.text,
                          (double)tally->max_score);
    }
    double margin = (plot.x.max - plot.x.min) / 40;
    plot.x.min -= margin;
    plot.x.max += margin;
    plot_begin(&plot, ui, area);
    if (!share)
        draw_series(&plot, sweep, STATISTIC_MEAN, (Pen){legend[1].color, .stroke = STROKE_DASHED});
    draw_series(&plot, sweep, STATISTIC_MEDIAN, (Pen){.color = legend[0].color});
    plot_end(&plot);
}

// Heat maps. Scores grow by factors, so their colours follow their logarithm.

typedef struct {
    double low, high;
    bool of_scores;
} Scale;

static double heat_of(Scale scale, double score) {
    if (!scale.of_scores)
        return (score - scale.low) / (scale.high - scale.low);
    return log((score + 1) / (scale.low + 1)) / log((scale.high + 1) / (scale.low + 1));
}

// Halfway to the neighbour on one `side`, -1 or 1. The cells at the ends are as wide as the rest.
static double cell_edge(const Dimension *dimension, size_t index, int side) {
    const double *value = &dimension->values.items[index];
    if (dimension->values.count == 1)
        return *value + side * 0.5;
    bool outermost = side < 0 ? index == 0 : index + 1 == dimension->values.count;
    return outermost ? *value + (*value - value[-side]) / 2 : (*value + value[side]) / 2;
}

static void draw_cell(const Plot *plot, const Sweep *sweep, size_t row, Scale scale) {
    const Grid *grid = &sweep->grid;
    size_t x = grid_index(grid, sweep->first + row, 0), y = grid_index(grid, sweep->first + row, 1);
    Vector corner = {cell_edge(&grid->items[0], x, -1), cell_edge(&grid->items[1], y, -1)};
    Vector opposite = {cell_edge(&grid->items[0], x, 1), cell_edge(&grid->items[1], y, 1)};
    double median = sweep_estimate(sweep, row, STATISTIC_MEDIAN).value,
           heat = heat_of(scale, median);
    bool known = !isnan(median);
    plot_box(plot, corner, opposite, known ? plot_heat(heat) : plot->ui->theme->control);
    Name figure = figure_text(sweep, row);
    const char *text = figure.text;
    TextStyle style = ui_aligned(plot->ui, TEXT_SMALL, ALIGN_CENTRE);
    style.color = known && heat < 0.6 ? COLOR_WHITE : THEME_PAPER.text;
    Point a = plot_point(plot, corner), b = plot_point(plot, opposite);
    if (fabsf(a.x - b.x) > ui_text_width(plot->ui, "200+", style) && fabsf(a.y - b.y) > style.size)
        draw_text(plot->ui->list, text, strlen(text), (Point){(a.x + b.x) / 2, (a.y + b.y) / 2},
                  style);
}

static void draw_map(Ui *ui, Rect area, const Sweep *sweep, size_t map, Scale scale) {
    const Grid *grid = &sweep->grid;
    Text title = {0};
    for (size_t along = 2; along < grid->count; along++) {
        Setting setting = grid_setting(grid, map, along);
        text_add_format(&title, "%s%s=%s", along > 2 ? ", " : "", setting.name.text,
                        setting.value.text);
    }
    Label labels[2];
    Axis axes[2];
    for (size_t along = 0; along < 2; along++) {
        const Dimension *dimension = &grid->items[along];
        axes[along] = axis_for(dimension, &labels[along]);
        axes[along].least_step =
            0.99 * fabs(cell_edge(dimension, 0, 1) - cell_edge(dimension, 0, -1));
        axis_cover(&axes[along], cell_edge(dimension, 0, -1));
        axis_cover(&axes[along], cell_edge(dimension, dimension->values.count - 1, 1));
    }
    Plot plot = {axes[0], axes[1], .title = title.bytes};
    plot_begin(&plot, ui, area);
    for (size_t row = 0; row < sweep->count; row++)
        if ((sweep->first + row) % chart_sweep_maps(grid) == map)
            draw_cell(&plot, sweep, row, scale);
    plot_end(&plot);
    text_free(&title);
}

// 200, 100, 50, 20 and so on, down to 1, 0 and -1.
static int64_t rounder_below(int64_t score) {
    return score > 2 ? (int64_t)axis_step((double)score, 2.6) : score - 1;
}

static void label_key(Ui *ui, Rect area, float y, double score) {
    Rect line = {area.x + 5, y - KEY_LINE / 2.0F, area.width, KEY_LINE};
    ui_label(ui, line, number_text(round(score * 100) / 100).text, ui_style(ui, TEXT_SMALL));
}

static void draw_key(Ui *ui, Rect area, Scale scale, const char *title) {
    ui_label(ui, cut_top(&area, 20), scale.of_scores ? "median" : title, ui_style(ui, TEXT_SMALL));
    cut_top(&area, UI_GAP);
    cut_bottom(&area, 32);
    Rect bar = cut_left(&area, 14);
    for (int shade = 0; shade < KEY_SHADES; shade++) {
        float top = bar.height * (float)shade / KEY_SHADES;
        draw_rect(ui->list, (Rect){bar.x, bar.y + top, bar.width, bar.height - top}, 0,
                  plot_heat(1 - (shade + 0.5) / KEY_SHADES));
    }
    float last = bar.y;
    label_key(ui, area, last, scale.high);
    label_key(ui, area, bar.y + bar.height, scale.low);
    for (int64_t score = (int64_t)scale.high; scale.of_scores && score > (int64_t)scale.low;
         score = rounder_below(score)) {
        float y = bar.y + bar.height * (float)(1 - heat_of(scale, (double)score));
        if (y - last > KEY_LINE && bar.y + bar.height - y > KEY_LINE) {
            label_key(ui, area, y, (double)score);
            last = y;
        }
    }
}

static void draw_maps(Ui *ui, Rect area, const Sweep *sweep) {
    Scale scale = {INFINITY, -INFINITY, !sweep->reaches && metric_of(sweep)->kind == METRIC_SCORE};
    for (size_t row = 0; row < sweep->count; row++) {
        double median = sweep_estimate(sweep, row, STATISTIC_MEDIAN).value;
        scale.low = lesser(median, scale.low);
        scale.high = greater(median, scale.high);
    }
    scale.low = shows_shares(sweep) ? 0 : scale.low;
    scale.low = isfinite(scale.low) ? scale.low : 0;
    scale.high = scale.high > scale.low ? scale.high : scale.low + 1;
    draw_key(ui, cut_right(&area, KEY_WIDTH), scale,
             sweep->reaches ? "reached" : metric_name(metric_of(sweep)));
    size_t maps = chart_sweep_maps(&sweep->grid), columns = columns_for(maps),
           rows = (maps + columns - 1) / columns;
    float width = area.width / (float)columns, height = area.height / (float)rows;
    for (size_t map = 0; map < maps; map++) {
        size_t column = map % columns, row = map / columns;
        draw_map(ui,
                 (Rect){area.x + width * (float)column, area.y + height * (float)row,
                        width - UI_GAP, height - UI_GAP},
                 sweep, map, scale);
    }
}

void chart_sweep(Ui *ui, Rect area, const char *heading, const Sweep *sweep) {
    char narrowed[200];
    const char *warning =
        sweep_describe_narrowing(sweep, narrowed, sizeof narrowed) ? narrowed : NULL;
    for (const Trial *trial = sweep->trials; trial < sweep->trials + sweep->count; trial++)
        warning = trial->status == TRIAL_DOUBTFUL ? trial->remark : warning;
    chart_heading(ui, &area, heading, warning);
    (sweep->grid.count == 1 ? draw_curve : draw_maps)(ui, area, sweep);
}
