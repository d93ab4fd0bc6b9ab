#include "lab/chart/chart_trial.h"

#include <inttypes.h>

enum { MOST_POINTS = 256, MOST_BARS = 60 };

void chart_heading(Ui *ui, Rect *area, const char *heading, const char *warning) {

    ui_begin(ui, *area);
    ui_paragraph(ui, heading, ui_style(ui, TEXT_STRONG));
    if (warning)
        ui_paragraph(ui, warning, ui_tinted(ui, TEXT_SMALL, ui->theme->changed));
    cut_top(area, ui_end(ui) + UI_GAP);
}

// Gives the curve, and the ends of its confidence intervals.
static size_t sample_survival(const Plot *plot, const Tally *tally, Vector lines[3][MOST_POINTS]) {
    int64_t stride = (int64_t)((plot->x.max - plot->x.min) / (MOST_POINTS - 2)) + 1;
    Stretch stretch = {.alive = tally->runs, .end = (int64_t)plot->x.min};
    size_t count = 0;
    do {
        Estimate share = estimate_share(stretch.alive, tally->runs);
        lines[0][count] = (Vector){(double)stretch.end, share.value};
        lines[1][count] = (Vector){(double)stretch.end, share.low};
        lines[2][count++] = (Vector){(double)stretch.end, share.high};
    } while (count < MOST_POINTS && (double)stretch.end < plot->x.max &&
             tally_next_stretch(tally, &stretch, stride));
    return count;
}

static size_t sample_values(const Tally *tally, Vector line[MOST_POINTS]) {
    size_t values = tally->values.count, count = values < MOST_POINTS ? values + 1 : MOST_POINTS;
    for (size_t i = 0; i < count; i++) {
        size_t below = i * values / (count - 1);
        line[i] = (Vector){tally->values.items[below > 0 ? below - 1 : 0],
                           1 - (double)below / (double)values};
    }
    return count;
}

void chart_survival(const Plot *plot, const Tally *tally, Pen pen) {
    Vector lines[3][MOST_POINTS];
    if (tally->values.count > 0)
        plot_line(plot, lines[0], sample_values(tally, lines[0]), pen);
    else if (tally->runs > 0 && tally->metric.kind != METRIC_READOUT)
        plot_line(plot, lines[0], sample_survival(plot, tally, lines), pen);
}

void chart_cover_values(Axis *axis, const Tally *tally) {
    if (tally->values.count == 0)
        return;
    axis_cover(axis, tally->values.items[0]);
    axis_cover(axis, tally->values.items[tally->values.count * 49 / 50]);
}

Name chart_figure(const Tally *tally, Statistic statistic) {
    double value = tally_figure(tally, statistic).value;
    bool wins = tally->metric.kind == METRIC_WINS;
    int digits = wins || value == floor(value) || fabs(value) >= 100 ? 0 : fabs(value) >= 1 ? 1 : 2;
    Name text = {"–"};
    if (!isnan(value))
        string_format(text.text, sizeof text.text, "%.*f%s%s", digits, wins ? 100 * value : value,
                      wins ? "%" : "", tally_understates(tally, statistic) ? "+" : "");
    return text;
}

static Axis score_axis(const Trial *trial, const char *label) {
    double first = floor(trial->start.start_score);
    double last = (double)tally_quantile(&trial->tally, 0.99) + 1;
    return (Axis){first, lesser(greater(last, first + 5), (double)trial->tally.max_score), label,
                  .exact = true, .whole = true};
}

static void draw_survival(Ui *ui, Rect area, const Trial *trial) {
    const Tally *tally = &trial->tally;
    Color color = theme_series(ui->theme, 0);
    Estimate median = tally_median(tally), mean = tally_mean(tally);
    bool capped = median.value >= (double)tally->max_score;
    char label[160], marker[40];
    string_format(marker, sizeof marker, "median %s%.0f", capped ? "at least " : "", median.value);
    string_format(label, sizeof label, "rounds that scored at least this much; %s, mean %s%.1f",
                  marker, tally->capped ? "at least " : "", mean.value);
    Plot plot = {score_axis(trial, NULL), {0, 1, label, .percent = true}, .title = "Survival"};
    plot_begin(&plot, ui, area);
    Vector lines[3][MOST_POINTS];
    size_t count = sample_survival(&plot, tally, lines);
    plot_band(&plot, lines[1], lines[2], count, color_faded(color, 0.2F));
    plot_line(&plot, lines[0], count, (Pen){.color = color});
    Stretch below = {.alive = tally->runs};
    tally_next_stretch(tally, &below, (int64_t)median.value);
    if (!capped)
        plot_marker(&plot, (Vector){median.value, (double)below.alive / (double)tally->runs},
                    marker, color);
    plot_end(&plot);
}

static void draw_values(Ui *ui, Rect area, const Tally *tally) {
    Name name = metric_label(&tally->metric);
    char label[160];
    string_format(label, sizeof label, "rounds that ended with at least this; median %s, mean %s",
                  chart_figure(tally, STATISTIC_MEDIAN).text,
                  chart_figure(tally, STATISTIC_MEAN).text);
    Plot plot = {{AXIS_EMPTY}, {0, 1, label, .percent = true}, .title = name.text};
    chart_cover_values(&plot.x, tally);
    plot_begin(&plot, ui, area);
    chart_survival(&plot, tally, (Pen){.color = theme_series(ui->theme, 0)});
    plot_end(&plot);
}

static void draw_risk(Ui *ui, Rect area, const Trial *trial) {
    Plot plot = {
        score_axis(trial, "score"),
        {0, 0.01, "of losing before the next point, with its 95% interval", .percent = true},
        .title = "Risk"};
    int64_t stride = (int64_t)((plot.x.max - plot.x.min) / MOST_BARS) + 1;
    Stretch bars[MOST_BARS + 1], stretch = {.alive = trial->runs, .end = (int64_t)plot.x.min};
    size_t count = 0;
    while ((double)stretch.end < plot.x.max &&
           tally_next_stretch(&trial->tally, &stretch, stride)) {
        axis_cover(&plot.y, stretch.risk.high);
        bars[count++] = stretch;
    }
    plot_begin(&plot, ui, area);
    for (const Stretch *bar = bars; bar < bars + count; bar++) {
        double from = (double)bar->first, to = (double)bar->end, middle = (from + to) / 2;
        plot_box(&plot, (Vector){lerp(from, to, 0.1), 0},
                 (Vector){lerp(from, to, 0.9), bar->risk.value}, theme_series(ui->theme, 1));
        plot_line(&plot, (Vector[]){{middle, bar->risk.low}, {middle, bar->risk.high}}, 2,
                  (Pen){ui->theme->muted, .thickness = 1});
    }
    plot_end(&plot);
}

static void draw_causes(Ui *ui, Rect row, const Tally *tally) {
    Text text = {0};
    tally_describe_causes(tally, &text);
    if (tally->wins > 0)
        text_add_format(&text, "; %" PRId64 " won", tally->wins);
    if (tally->capped > 0)
        text_add_format(&text, "; %" PRId64 " still alive at %" PRId64, tally->capped,
                        tally->max_score);
    TextStyle strong = ui_style(ui, TEXT_STRONG);
    ui_label_left(ui, &row, "Died of", strong, 8);
    ui_label(ui, row, text_string(&text), ui_style(ui, TEXT_MUTED));
    text_free(&text);
}

void chart_trial(Ui *ui, Rect area, const char *heading, const Trial *trial) {
    chart_heading(ui, &area, heading, trial->remark);
    draw_causes(ui, cut_bottom(&area, UI_ROW), &trial->tally);
    Rect top = cut_top(&area, area.height * 0.55F);
    if (trial->tally.values.count > 0)
        draw_values(ui, top, &trial->tally);
    else
        draw_survival(ui, top, trial);
    cut_top(&area, UI_GAP);
    draw_risk(ui, area, trial);
}
