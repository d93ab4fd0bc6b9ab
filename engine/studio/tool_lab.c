// The Lab tab: how far each bot gets with the present values, the buttons that let one play, and
// the sliders again, so that the curves can be watched as they move.
#include "lab/chart_trial.h"
#include "lab/forecast.h"
#include "studio/tool.h"

#define TAB "Lab"
// A change after this long a rest begins a new experiment, and what was shown becomes "before".
#define REST_SECONDS 0.8

enum { PLOT_HEIGHT = 200, TABLE_ROW = 20, YOU = SKILL_COUNT };

typedef struct {
    Forecast *forecast;
    Outlook *now, *before;
    Setup *setup; // with the next two, what is being measured
    double start_score;
    uint64_t games;
    uint64_t version, first_version; // counts changes to those; the latter, of this game
    double changed_at;
    bool keeps_before; // the next outlook pushes `now` aside
    Tally own, own_before;
    bool round_counts; // as the session last said while it was on

    Bot *bot;
    size_t playing; // which of SKILLS, if there is a bot
    bool bot_failed;
    Error bot_error;
} Lab;

// The bot at the controls.

static bool drive(void *context, Session *session, Error *error) {
    (void)error; // giving up is no fault of the game's
    Lab *lab = context;
    Driver driver = bot_driver(lab->bot);
    lab->bot_failed =
        lab->bot_failed || !driver.before_tick(driver.context, session, &lab->bot_error);
    return true;
}

static void dismiss_bot(Studio *studio, void *state) {
    Lab *lab = state;
    session_remove_driver(studio->session, lab);
    bot_free(lab->bot);
    lab->bot = NULL;
    lab->bot_failed = false;
}

static void toggle_bot(Studio *studio, Lab *lab, size_t level) {
    bool was_playing = lab->bot && lab->playing == level;
    dismiss_bot(studio, lab);
    if (was_playing)
        return;
    lab->playing = level;
    lab->bot = bot_create(&SKILLS[level]);
    session_add_driver(studio->session, (Driver){lab, drive, .plays = true});
    session_resume(studio->session);
}

// Keeping up with the game.

static void forget_everything(Lab *lab) {
    outlook_free(lab->now);
    outlook_free(lab->before);
    lab->now = lab->before = NULL;
    tally_free(&lab->own);
    tally_free(&lab->own_before);
    lab->own = lab->own_before = (Tally){.max_score = HIGHEST_MAX_SCORE};
}

static void notice_change(Studio *studio, Lab *lab) {
    const SessionStatus *status = session_status(studio->session);
    Setup *setup = game_setup(session_game(studio->session));
    double start_score = studio_world(studio)->start_score;
    if (lab->setup && start_score == lab->start_score && status->games == lab->games &&
        (setup == lab->setup || (setup_same_files(setup, lab->setup) &&
                                 settings_equal(&setup->settings, &lab->setup->settings))))
        return;
    if (!lab->setup || status->games != lab->games) {
        forget_everything(lab);
        lab->first_version = lab->version + 1;
    } else if (studio->seconds - lab->changed_at > REST_SECONDS) {
        lab->keeps_before = true;
        tally_free(&lab->own_before);
        lab->own_before = lab->own;
        lab->own = (Tally){.max_score = HIGHEST_MAX_SCORE};
    }
    if (lab->setup)
        setup_release(lab->setup);
    lab->setup = setup_retain(setup);
    lab->start_score = start_score;
    lab->games = status->games;
    lab->changed_at = studio->seconds;
    lab->version++;
}

static void take_outlook(Lab *lab, Outlook *outlook) {
    if (outlook->version < lab->first_version) {
        outlook_free(outlook);
        return;
    }
    if (lab->keeps_before && lab->now && lab->now->version != outlook->version) {
        outlook_free(lab->before);
        lab->before = lab->now;
        lab->now = NULL;
    }
    lab->keeps_before = lab->keeps_before && lab->now;
    outlook_free(lab->now);
    lab->now = outlook;
}

static void update(Studio *studio, void *state, double seconds) {
    (void)seconds;
    Lab *lab = state;
    if (lab->bot_failed) {
        studio_complain(studio, &lab->bot_error);
        dismiss_bot(studio, lab);
    }
    if (world_state(studio_world(studio))->round)
        lab->round_counts = session_status(studio->session)->counts;
    notice_change(studio, lab);
    if (!studio_shows_tab(studio, TAB))
        return;
    Outlook *outlook = forecast_poll(lab->forecast, session_game(studio->session), lab->version);
    if (outlook)
        take_outlook(lab, outlook);
    if (outlook || (lab->now && lab->now->version != lab->version))
        studio_redraw(studio);
}

static void count_own_round(Studio *studio, void *state, const Effect *effect) {
    Lab *lab = state;
    if (effect->kind != EFFECT_ROUND_END || !lab->round_counts)
        return;
    tally_add(&lab->own, &(Round){.score = studio_world(studio)->score}, lab->own.runs);
    lab->round_counts = false;
}

// Drawing.

static const Tally *tally_in(const Outlook *outlook, size_t level) {
    return outlook && trial_has_figures(&outlook->trials[level]) ? &outlook->trials[level].tally
                                                                 : NULL;
}

static const Tally *tally_of(const Lab *lab, size_t player, bool before) {
    const Tally *own = before ? &lab->own_before : &lab->own;
    return player != YOU ? tally_in(before ? lab->before : lab->now, player)
           : own->runs   ? own
                         : NULL;
}

static Color color_of(const Ui *ui, size_t player) {
    return player == YOU ? ui->theme->text : theme_series(ui->theme, player);
}

// Far enough for the people's curves; the perfect bot's seldom comes down.
static Axis score_axis(const Lab *lab) {
    double first = floor(lab->start_score), last = first + 10;
    for (size_t i = 0; i < 2 * (YOU + 1); i++) {
        const Tally *tally = tally_of(lab, i / 2, i % 2);
        if (tally && i / 2 != SKILL_PERFECT)
            last = greater(last, (double)tally_quantile(tally, 0.9) + 1);
    }
    return (Axis){first, lesser(last, first + FORECAST_MAX_SCORE), "score", .whole = true};
}

static void draw_curves(Ui *ui, Rect area, const Lab *lab) {
    Plot plot = {score_axis(lab),
                 {0, 1, lab->before ? "dashes: before the change" : "rounds that reach each score",
                  .percent = true},
                 .title = "Survival"};
    plot_begin(&plot, ui, area);
    for (size_t player = 0; player <= YOU; player++) {
        const Tally *before = tally_of(lab, player, true);
        if (before)
            chart_survival(&plot, before,
                           (Pen){color_faded(color_of(ui, player), 0.55F), 1.25F, .dashed = true});
    }
    for (size_t player = 0; player <= YOU; player++)
        if (tally_of(lab, player, false))
            chart_survival(&plot, tally_of(lab, player, false),
                           (Pen){.color = color_of(ui, player)});
    plot_end(&plot);
}

static Name median_text(const Tally *tally) {
    Name text = {"–"};
    double median = tally ? tally_median(tally).value : 0;
    if (tally)
        string_format(text.text, sizeof text.text, "%.0f%s", median,
                      median >= (double)tally->max_score ? "+" : "");
    return text;
}

static void draw_median(Ui *ui, Rect row, const Lab *lab, size_t player) {
    Name name = player == YOU ? name_of("you") : SKILLS[player].name;
    if (player == YOU && lab->own.runs > 0)
        string_format(name.text, sizeof name.text, "you (%lld)", (long long)lab->own.runs);
    draw_rect(ui->list, rect_centred(cut_left(&row, 12), 12, 4), 2, color_of(ui, player));
    cut_left(&row, UI_GAP);
    TextStyle now = ui_style(ui, TEXT_STRONG), was = ui_style(ui, TEXT_MUTED);
    now.align = was.align = ALIGN_RIGHT;
    ui_label(ui, cut_right(&row, 40), median_text(tally_of(lab, player, false)).text, now);
    if (tally_of(lab, player, true)) {
        Name before;
        string_format(before.text, sizeof before.text, "%s →",
                      median_text(tally_of(lab, player, true)).text);
        ui_label(ui, cut_right(&row, 56), before.text, was);
    }
    ui_label(ui, row, name.text, ui_style(ui, TEXT_BODY));
}

static void draw_table_heading(Ui *ui, Rect row, const Lab *lab) {
    TextStyle style = ui_style(ui, TEXT_SMALL);
    char rounds[64];
    if (tally_in(lab->now, SKILL_NOVICE)) {
        string_format(rounds, sizeof rounds, "%lld rounds each%s",
                      (long long)lab->now->trials[SKILL_NOVICE].runs,
                      forecast_is_busy(lab->forecast) ? " so far" : "");
        ui_label(ui, row, rounds, style);
    }
    style.align = ALIGN_RIGHT;
    ui_label(ui, row, "median", style);
    ui_tip(ui, row, "The bots are models of timing error. They are not fitted to people");
}

static void draw_table(Studio *studio, Lab *lab) {
    enum { BUTTON_WIDTH = 76 };
    Ui *ui = &studio->ui;
    Rect heading = ui_row(ui, 12);
    cut_right(&heading, BUTTON_WIDTH + UI_MARGIN);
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
            toggle_bot(studio, lab, player);
    }
}

static const Trial *remarkable_trial(const Lab *lab) {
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

static void draw_results(Studio *studio, void *state) {
    Lab *lab = state;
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

static void draw_sliders(Studio *studio, void *state) {
    (void)state;
    for (size_t i = 0; i < game_tunables(session_game(studio->session))->all.count; i++) {
        Name name = game_tunables(session_game(studio->session))->all.items[i].name;
        tuning_rows(studio, name.text);
    }
}

static void start(Studio *studio, void *state) {
    Lab *lab = state;
    lab->forecast = forecast_create();
    notice_change(studio, lab);
}

static void stop(Studio *studio, void *state) {
    Lab *lab = state;
    dismiss_bot(studio, lab);
    forecast_free(lab->forecast);
    forget_everything(lab);
    setup_release(lab->setup);
}

static bool open_tab(Studio *studio, void *state, const char *argument, Error *error) {
    (void)state, (void)argument, (void)error;
    studio_show_panel(studio, TAB);
    return true;
}

const Tool tool_lab = {
    .order = 60,
    .state_size = sizeof(Lab),
    .start = start,
    .stop = stop,
    .switched = dismiss_bot,
    .open = open_tab,
    .update = update,
    .effect = count_own_round,
    .tab = TAB,
    .header = draw_results,
    .panel = draw_sliders,
};
