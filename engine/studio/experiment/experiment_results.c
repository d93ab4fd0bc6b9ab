// An experiment's graph, and its table.
#include "studio/experiment/experiment.h"
#include "studio/lesson/teaching.h"
#include "studio/measure/measuring.h"

enum { TABLE_WIDTH = 250, TABLE_ROW = 12, FEWEST_JOINED = 5 };

typedef ARRAY(Vector) Points;

static Path with_unit(const char *name, const char *unit) {
    return *unit ? path_format("%s (%s)", name, unit) : path_format("%s", name);
}

static const char *result_name(const Studio *studio) {
    const char *name = experiment_step(studio)->experiment.measure.text;
    return quantity_named(name) == NOT_FOUND
               ? name
               : ui_phrase(&studio->ui, QUANTITIES[quantity_named(name)].title);
}

static Path slider_heading(const Studio *studio) {
    return with_unit(tunable_label(experiment_slider(studio)), experiment_slider(studio)->unit);
}

static Points points_of(const StepTrials *trials, Plot *plot) {
    Points points = {0};
    for (size_t i = 0; i < trials->count; i++) {
        *ARRAY_PUSH(&points) = (Vector){trials->items[i].value, trials->items[i].result};
        axis_cover(&plot->x, trials->items[i].value);
        axis_cover(&plot->y, trials->items[i].result * 1.04);
    }
    return points;
}

// A line through a few points would suggest a curve that is not there.
static void draw_points(const Plot *plot, const Points *points, Pen pen, double present) {
    if (points->count >= FEWEST_JOINED)
        plot_line(plot, points->items, points->count, pen);
    for (size_t i = 0; i < points->count; i++) {
        Vector at = points->items[i];
        if (pen.stroke == STROKE_SOLID)
            plot_marker(plot, at, NULL, pen.color);
        else if (points->count < FEWEST_JOINED)
            plot_line(plot, &at, 1, pen);
    }
    for (size_t i = 0; i < points->count; i++)
        if (points->items[i].x == present)
            plot_marker(plot, points->items[i], plot_number(points->items[i].y).text,
                        plot->ui->theme->text);
}

static void graph(Studio *studio, Experiment *experiment, Rect area) {
    Ui *ui = &studio->ui;
    const Tunable *slider = experiment_slider(studio);
    Path across = slider_heading(studio);
    LegendEntry before = {"before", ui->theme->muted, .stroke = STROKE_DASHED};
    Plot plot = {.x = {slider->min, slider->max, across.text, .exact = true},
                 .y = {.label = experiment->unit.text},
                 .title = result_name(studio),
                 .legend = &before,
                 .legend_count = experiment->earlier.count > 0};
    Points now = points_of(&experiment->trials, &plot),
           earlier = points_of(&experiment->earlier, &plot);
    plot.y.max += plot.y.min == plot.y.max;
    plot_begin(&plot, ui, area);
    plot_cursor(&plot, slider->value, ui->theme->muted);
    plot_end(&plot); // the axes cover every point, and the dots on their edges should be whole
    draw_points(&plot, &earlier, (Pen){before.color, 1.5F, .stroke = before.stroke}, NAN);
    draw_points(&plot, &now, (Pen){.color = theme_series(ui->theme, 0)}, slider->value);
    ui_begin(ui, plot.inner);
    slope_draw(&experiment->slope, &plot, now.items, now.count, slider->value, slider->unit);
    ui_end(ui);
    slope_widgets(&experiment->slope, &plot, area);
    ARRAY_FREE(&now);
    ARRAY_FREE(&earlier);
}

static void cells(Ui *ui, Rect row, const char *left, const char *right, TextRole role) {
    TextStyle style = ui_aligned(ui, role, ALIGN_RIGHT);
    ui_label(ui, cut_left(&row, row.width * 0.55F), left, style);
    ui_label(ui, row, right, style);
}

static void table(Studio *studio, Experiment *experiment, Rect area) {
    Ui *ui = &studio->ui;
    const Tunable *slider = experiment_slider(studio);
    cells(ui, rect_inset(cut_top(&area, UI_ROW), UI_MARGIN, 0), slider_heading(studio).text,
          with_unit(result_name(studio), experiment->unit.text).text, TEXT_SMALL);
    draw_rect(ui->list, area, UI_RADIUS, ui->theme->well);
    ui_scroll_begin(ui, area, &experiment->scroll);
    for (size_t i = 0; i < experiment->trials.count; i++) {
        const StepTrial *trial = &experiment->trials.items[i];
        Rect row = rect_inset(ui_row(ui, TABLE_ROW), 0, -UI_GAP / 2.0F);
        bool is_present = trial->value == slider->value;
        if (is_present && experiment->scrolls_to_present)
            ui_scroll_to(ui, &experiment->scroll, row);
        cells(ui, row, tunable_text(slider, trial->value).text, plot_number(trial->result).text,
              is_present ? TEXT_STRONG : TEXT_MUTED);
    }
    experiment->scrolls_to_present = false;
    ui_scroll_end(ui, &experiment->scroll);
}

static bool write_table(const Studio *studio, const char *path, Error *error) {
    const Experiment *experiment = studio_state(studio, &tool_experiment);
    if (!experiment_step(studio))
        return FAIL(error, "the step no longer has an experiment");
    SheetResults results = {experiment_slider(studio), result_name(studio), experiment->unit.text,
                            experiment->trials.items, experiment->trials.count};
    return spreadsheet_write_results(studio, results, path, error);
}

static void buttons(Studio *studio, Experiment *experiment, Rect area) {
    Ui *ui = &studio->ui;
    ButtonLook clear = {.tip = "Clear the points", .icon = ICON_CLOSE};
    ButtonLook save = {.tip = "Save the spreadsheet as", .icon = ICON_SAVE};
    ButtonLook fill = {"Fill in the curve", "Ctrl+G", .disabled = teaching_is_asking(studio)};
    if (ui_button(ui, cut_right(&area, UI_ROW), clear))
        experiment_clear(studio, experiment);
    cut_right(&area, UI_GAP);
    if (ui_button(ui, cut_right(&area, UI_ROW), save))
        spreadsheet_save_as(studio, write_table);
    cut_right(&area, UI_GAP);
    if (ui_button(ui, area, fill))
        experiment_fill(studio, experiment);
}

void experiment_results(Studio *studio, void *state, Rect area) {
    area = rect_inset(area, UI_GAP, 2);
    Rect side = cut_right(&area, fminf(TABLE_WIDTH, floorf(area.width * 0.45F)));
    graph(studio, state, area);
    buttons(studio, state, rect_inset(cut_bottom(&side, UI_ROW + 8), UI_GAP, 4));
    table(studio, state, rect_inset(side, UI_GAP, 0));
}
