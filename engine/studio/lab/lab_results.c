// The survival curves, and under them each player's median and a button that lets a bot play.
#include "lab/chart/chart_trial.h"
#include "studio/lab/lab_tab.h"

enum { PLOT_HEIGHT = 200, TABLE_ROW = 20, YOU = SKILL_COUNT };

static const Tally *tally_in(const TrialResults *results, size_t level) {
    return results && trial_has_figures(&results->trials[level]) ? &results->trials[level].tally
                                                                 : NULL;
}

static const Tally *tally_of(const LabTab *lab, size_t player, bool before) {
    const Tally *own = before ? &lab->own_before : &lab->own;
    return player != YOU ? tally_in(before ? lab->before : lab->now, player)
           : own->runs   ? own
                         : NULL;
}

static Color color_of(const Ui *ui, size_t player) {
    return player == YOU ? ui->theme->text : theme_series(ui->theme, player);
}

// Far enough for the people's curves; the perfect bot's seldom comes down.
static Axis score_axis(const LabTab *lab) {
    double first = floor(lab->start_score), last = first + 10;
    for (size_t i = 0; i < 2 * (YOU + 1); i++) {
        const Tally *tally = tally_of(lab, i / 2, i % 2);
        if (tally && i / 2 != SKILL_PERFECT)
            last = greater(last, (double)tally_quantile(tally, 0.9) + 1);
    }
    return (Axis){first, lesser(last, first + WORKER_MAX_SCORE), "score", .whole = true};
}

static bool plots_values(const LabTab *lab) {
    return lab->metric.kind == METRIC_TIME || lab->metric.kind == METRIC_READOUT;
}

static Axis value_axis(const LabTab *lab, const char *label) {
    Axis axis = {AXIS_EMPTY, label};
    for (size_t i = 0; i < 2 * (YOU + 1); i++)
        if (tally_of(lab, i / 2, i % 2) && i / 2 != SKILL_PERFECT)
            chart_cover_values(&axis, tally_of(lab, i / 2, i % 2));
    return axis;
}

static void draw_curves(Ui *ui, Rect area, const LabTab *lab) {
    Name label = metric_label(&lab->metric);
    Plot plot = {plots_values(lab) ? value_axis(lab, label.text) : score_axis(lab),
                 {0, 1,
                  lab->before ? "dashes: before the change" : "rounds that reach at least this",
                  .percent = true},
                 .title = "Survival"};
    plot_begin(&plot, ui, area);
    for (size_t player = 0; player <= YOU; player++) {
        const Tally *before = tally_of(lab, player, true);
        if (before)
            chart_survival(
                &plot, before,
                (Pen){color_faded(color_of(ui, player), 0.55F), 1.25F, .stroke = STROKE_DASHED});
    }
    for (size_t player = 0; player <= YOU; player++)
        if (tally_of(lab, player, false))
            chart_survival(&plot, tally_of(lab, player, false),
                           (Pen){.color = color_of(ui, player)});
    plot_end(&plot);
}

static Name median_text(const Tally *tally) {
    return tally ? chart_figure(tally, STATISTIC_MEDIAN) : name_of("–");
}

static void draw_median(Ui *ui, Rect row, const LabTab *lab, size_t player) {
    Name name = player == YOU ? name_of("you") : SKILLS[player].name;
    if (player == YOU && lab->own.runs > 0)
        string_format(name.text, sizeof name.text, "you (%lld)", (long long)lab->own.runs);
    draw_rect(ui->list, rect_centred(cut_left(&row, 12), 12, 4), 2, color_of(ui, player));
    cut_left(&row, UI_GAP);
    TextStyle now = ui_aligned(ui, TEXT_STRONG, ALIGN_RIGHT);
    TextStyle was = ui_aligned(ui, TEXT_MUTED, ALIGN_RIGHT);
    ui_label(ui, cut_right(&row, 48), median_text(tally_of(lab, player, false)).text, now);
    if (tally_of(lab, player, true)) {
        Name before;
        string_format(before.text, sizeof before.text, "%s →",
                      median_text(tally_of(lab, player, true)).text);
        ui_label(ui, cut_right(&row, 64), before.text, was);
    }
    ui_label(ui, row, name.text, ui_style(ui, TEXT_BODY));
}

static void choose_metric(Studio *studio, Rect area, LabTab *lab) {
    char label[80];
    string_format(label, sizeof label, "%s %s",
                  lab->metric.kind == METRIC_WINS ? "share of" : "median",
                  metric_name(&lab->metric));
    ButtonLook look = {label, "Measure something else: time, wins or a read-out",
                       .icon = ICON_RIGHT};
    if (!ui_button(&studio->ui, area, look))
        return;
    MetricList list = metric_list(session_game(studio->session));
    size_t next = 0;
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i].kind == lab->metric.kind &&
            string_equal(list.items[i].readout.text, lab->metric.readout.text))
            next = (i + 1) % list.count;
    lab_choose_metric(lab, list.items[next]);
    ARRAY_FREE(&list);
}

static void draw_table_heading(Ui *ui, Rect row, const LabTab *lab) {
    TextStyle style = ui_style(ui, TEXT_SMALL);
    char rounds[64];
    if (tally_in(lab->now, SKILL_NOVICE)) {
        string_format(rounds, sizeof rounds, "%lld rounds each%s",
                      (long long)lab->now->trials[SKILL_NOVICE].runs,
                      trial_worker_is_busy(lab->worker) ? " so far" : "");
        ui_label(ui, row, rounds, style);
    }
    ui_tip(ui, row, "The bots are models of timing error. They are not fitted to people");
}

static void draw_table(Studio *studio, LabTab *lab) {
    enum { BUTTON_WIDTH = 76 };
    Ui *ui = &studio->ui;
    Rect heading = ui_row(ui, TABLE_ROW);
    choose_metric(studio, cut_right(&heading, heading.width / 2), lab);
    draw_table_heading(ui, heading, lab);
    for (size_t player = 0; player <= YOU; player++) {
        Rect row = ui_row(ui, TABLE_ROW), button = cut_right(&row, BUTTON_WIDTH);
        cut_right(&row, UI_MARGIN);
        draw_median(ui, row, lab, player);
        ui_tip(ui, row,
               player == YOU ? "The rounds that you played from start to end with these values"
                             : skill_describe(&SKILLS[player]).text);
        bool playing = lab->bot && lab->playing == player;
        ButtonLook look = {playing ? "Stop" : "Play", "Let this bot play in the window", ICON_BOT,
                           .lit = playing};
        look.disabled = !playing && player != YOU && lab->now &&
                        lab->now->trials[player].status == TRIAL_UNABLE;
        if (player != YOU && ui_button(ui, button, look))
            lab_toggle_bot(studio, lab, player);
    }
}

static const Trial *remarkable_trial(const LabTab *lab) {
    for (size_t level = 0; lab->now && level < SKILL_COUNT; level++)
        if (lab->now->trials[level].remark)
            return &lab->now->trials[level];
    return NULL;
}

static void draw_remark(Ui *ui, const Trial *trial) {
    TextStyle style = ui_tinted(
        ui, TEXT_SMALL, trial->status == TRIAL_FAILED ? ui->theme->danger : ui->theme->changed);
    ui_paragraph(ui, trial->remark, style);
}

void lab_results(Studio *studio, void *state) {
    LabTab *lab = state;
    Ui *ui = &studio->ui;
    const Trial *remarkable = remarkable_trial(lab);
    if (remarkable && remarkable->status == TRIAL_DOUBTFUL)
        draw_remark(ui, remarkable);
    Rect area = ui_row(ui, fminf(PLOT_HEIGHT, ui->bounds.height / 3.5F));
    if (lab->now && !tally_in(lab->now, SKILL_NOVICE) && remarkable) {
        draw_rect(ui->list, area, UI_RADIUS, ui->theme->well); // so that the sliders stay put
        ui_begin(ui, rect_inset(area, UI_MARGIN, UI_MARGIN));
        draw_remark(ui, remarkable);
        ui_end(ui);
    } else {
        draw_curves(ui, area, lab);
    }
    draw_table(studio, lab);
}
