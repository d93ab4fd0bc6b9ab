// A script's read-outs and plots, in the tuning panel. They are taken only while they are in view.
#include "base/maths.h"
#include "draw/ui/plot.h"
#include "runtime/game/readings.h"
#include "studio/tuning/tuning.h"

enum { TILES_ACROSS = 3, TILE_HEIGHT = 46, PLOT_HEIGHT = 164 };

// When the read-outs, or the plots, were last taken. They hold until the game ticks or changes.
typedef struct {
    uint64_t visits, loads; // of SessionStatus; `loads` is one more, so that zero matches none
    bool failed;
    Error error;
} Freshness;

typedef struct {
    Readings readings;
    Curves curves;
    Freshness readings_taken, curves_taken;
    bool plot_in_view;
} Readouts;

static bool is_due(const Studio *studio, Freshness *freshness, bool follows_play) {
    const SessionStatus *status = session_status(studio->session);
    bool reloaded = freshness->loads != status->loads + 1;
    // A function that fails, or that takes too long, is left alone until the script changes.
    if (!reloaded && (freshness->failed || !follows_play || freshness->visits == status->visits))
        return false;
    *freshness = (Freshness){.visits = status->visits, .loads = status->loads + 1};
    return true;
}

static void take(Studio *studio, Readouts *readouts) {
    Game *game = session_game(studio->session);
    Freshness *readings = &readouts->readings_taken, *curves = &readouts->curves_taken;
    if (is_due(studio, readings, true))
        readings->failed = !readings_take(game, &readouts->readings, &readings->error);
    if (is_due(studio, curves, readouts->plot_in_view))
        curves->failed = !curves_take(game, &readouts->curves, &curves->error);
    readouts->plot_in_view = false;
}

static void tile(Ui *ui, const Reading *reading, Rect area) {
    draw_rect(ui->list, area, UI_RADIUS, ui->theme->well);
    ui_tip(ui, area, reading->help);
    area = rect_inset(area, 9, 5);
    ui_label(ui, cut_top(&area, 15), reading->name.text, ui_style(ui, TEXT_SMALL));
    TextStyle style = ui_style(ui, TEXT_TITLE);
    style.size = 15;
    ui_label_left(ui, &area, reading->text.text, style, 4);
    area.y += 1;
    ui_label(ui, area, reading->unit.text, ui_style(ui, TEXT_SMALL));
}

static void tile_row(Ui *ui, const Readings *readings, size_t first) {
    Rect row = ui_row(ui, TILE_HEIGHT);
    float width = floorf((row.width - (TILES_ACROSS - 1) * UI_GAP) / TILES_ACROSS);
    for (size_t i = first; ui->drawing && i < readings->count && i < first + TILES_ACROSS; i++) {
        tile(ui, &readings->items[i], cut_left(&row, width));
        cut_left(&row, UI_GAP);
    }
}

static void show_failure(Ui *ui, const Freshness *freshness) {
    TextStyle style = ui_tinted(ui, TEXT_SMALL, ui->theme->danger);
    if (freshness->failed)
        ui_paragraph(ui, freshness->error.text, style);
}

// The first row stays in view, so that it can be watched while any slider moves.
static void header(Studio *studio, void *state) {
    Readouts *readouts = state;
    if (studio->ui.drawing)
        take(studio, readouts);
    if (readouts->readings.count)
        tile_row(&studio->ui, &readouts->readings, 0);
    show_failure(&studio->ui, &readouts->readings_taken);
    show_failure(&studio->ui, &readouts->curves_taken);
}

static void panel(Studio *studio, void *state) {
    const Readings *readings = &((Readouts *)state)->readings;
    if (readings->count > TILES_ACROSS)
        ui_section(&studio->ui, "More read-outs", NULL);
    for (size_t first = TILES_ACROSS; first < readings->count; first += TILES_ACROSS)
        tile_row(&studio->ui, readings, first);
}

static void mark_line(const Plot *plot, const Curve *curve, size_t index) {
    const CurveLine *line = &curve->lines[index];
    double x = clamp(curve->mark, curve->from, curve->to);
    double along = (x - curve->from) / (curve->to - curve->from) * (CURVE_POINTS - 1);
    size_t before = (size_t)lesser(along, CURVE_POINTS - 2);
    double y = lerp(line->points[before].y, line->points[before + 1].y, along - (double)before);
    plot_marker(plot, (Vector){x, y}, NULL, theme_series(plot->ui->theme, index));
}

static void draw_curve(Ui *ui, const Curve *curve, Rect area) {
    LegendEntry legend[CURVE_LINES];
    Plot plot = {.x = {curve->from, curve->to, .exact = true}, .y = {AXIS_EMPTY}, .legend = legend};
    char caption[sizeof(Name) + 32];
    string_format(caption, sizeof caption, isfinite(curve->mark) ? "%s (now %.4g)" : "%s",
                  curve->x_label.text, curve->mark);
    plot.x.label = *caption ? caption : NULL;
    plot.y.label = curve->name.text;
    for (size_t i = 0; i < curve->line_count; i++) {
        if (*curve->lines[i].name.text)
            legend[plot.legend_count++] = (LegendEntry){
                curve->lines[i].name.text, theme_series(ui->theme, i), .stroke = i % STROKE_COUNT};
        for (size_t k = 0; k < CURVE_POINTS; k++)
            axis_cover(&plot.y, curve->lines[i].points[k].y);
    }
    plot_begin(&plot, ui, area);
    if (isfinite(curve->mark))
        plot_cursor(&plot, clamp(curve->mark, curve->from, curve->to), ui->theme->muted);
    for (size_t i = 0; i < curve->line_count; i++)
        plot_line(&plot, curve->lines[i].points, CURVE_POINTS,
                  (Pen){theme_series(ui->theme, i), .stroke = i % STROKE_COUNT});
    plot_end(&plot);
    for (size_t i = 0; isfinite(curve->mark) && i < curve->line_count; i++)
        mark_line(&plot, curve, i);
}

static bool belongs(const Studio *studio, const Curve *curve, const char *group) {
    if (group)
        return string_equal(curve->group.text, group);
    const Tunables *tunables = studio_tunables(studio);
    for (size_t i = 0; *curve->group.text && i < tunables->all.count; i++)
        if (string_equal(curve->group.text, tunables->all.items[i].group))
            return false;
    return true;
}

void readouts_plots(Studio *studio, const char *group) {
    Readouts *readouts = studio_state(studio, &tool_readouts);
    Ui *ui = &studio->ui;
    for (size_t i = 0; i < readouts->curves.count; i++) {
        if (!belongs(studio, &readouts->curves.items[i], group))
            continue;
        Rect area = ui_row(ui, PLOT_HEIGHT);
        readouts->plot_in_view |= ui_visible(ui, area);
        if (ui->drawing && ui_visible(ui, area))
            draw_curve(ui, &readouts->curves.items[i], area);
    }
    // One that has just come into view was taken earlier.
    const Freshness *taken = &readouts->curves_taken;
    if (readouts->plot_in_view && !taken->failed &&
        taken->visits != session_status(studio->session)->visits)
        studio_redraw(studio);
}

static void stop(Studio *studio, void *state) {
    (void)studio;
    Readouts *readouts = state;
    ARRAY_FREE(&readouts->readings);
    ARRAY_FREE(&readouts->curves);
}

const Tool tool_readouts = {
    .order = 11,
    .state_size = sizeof(Readouts),
    .stop = stop,
    .tab = TUNING_TAB,
    .header = header,
    .panel = panel,
};
