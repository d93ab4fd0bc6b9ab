// The Lab tab: how far each bot gets with the present values, the buttons that let one play, and
// the sliders again, so that the curves can be watched as they move.
#include "studio/lab/lab_tab.h"
#include "studio/lab/reach_tab.h"

// A change after this long a rest begins a new experiment, and what was shown becomes "before".
#define REST_SECONDS 0.8

// The bot at the controls.

static bool drive(void *context, Session *session, Error *error) {
    (void)error; // giving up is no fault of the game's
    LabTab *lab = context;
    Driver driver = bot_driver(lab->bot);
    lab->bot_failed =
        lab->bot_failed || !driver.before_tick(driver.context, session, &lab->bot_error);
    return true;
}

static void dismiss_bot(Studio *studio, void *state) {
    LabTab *lab = state;
    session_remove_driver(studio->session, lab);
    bot_free(lab->bot);
    lab->bot = NULL;
    lab->bot_failed = false;
}

void lab_toggle_bot(Studio *studio, LabTab *lab, size_t level) {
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

static Tally empty_tally(const LabTab *lab) {
    return (Tally){HIGHEST_MAX_SCORE, .metric = lab->metric};
}

static void forget_everything(LabTab *lab) {
    trial_results_free(lab->now);
    trial_results_free(lab->before);
    lab->now = lab->before = NULL;
    ARRAY_FREE(&lab->rounds);
    lab->round_is_listed = false;
    lab->referee = (Referee){.over = true};
    tally_free(&lab->own);
    tally_free(&lab->own_before);
    lab->own = lab->own_before = empty_tally(lab);
    lab->first_version = lab->version + 1;
}

void lab_choose_metric(LabTab *lab, Metric metric) {
    lab->metric = metric;
    forget_everything(lab);
    lab->version++;
}

static void notice_change(Studio *studio, LabTab *lab) {
    const SessionStatus *status = session_status(studio->session);
    Setup *setup = game_setup(session_game(studio->session));
    double start_score = studio_world(studio)->start_score;
    if (lab->setup && start_score == lab->start_score && status->games == lab->games &&
        setup_equal(setup, lab->setup))
        return;
    if (!lab->setup || status->games != lab->games) {
        lab->metric = (Metric){.kind = METRIC_SCORE};
        forget_everything(lab);
    } else if (studio->seconds - lab->changed_at > REST_SECONDS) {
        lab->keeps_before = true;
        tally_free(&lab->own_before);
        lab->own_before = lab->own;
        lab->rounds.count = 0;
        lab->round_is_listed = lab->round_counts = false;
        lab->own = empty_tally(lab);
    }
    setup_replace(&lab->setup, setup);
    lab->start_score = start_score;
    lab->games = status->games;
    lab->changed_at = studio->seconds;
    lab->version++;
}

static void take_results(LabTab *lab, TrialResults *results) {
    if (results->version < lab->first_version) {
        trial_results_free(results);
        return;
    }
    if (lab->keeps_before && lab->now && lab->now->version != results->version) {
        trial_results_free(lab->before);
        lab->before = lab->now;
        lab->now = NULL;
    }
    lab->keeps_before = lab->keeps_before && lab->now;
    trial_results_free(lab->now);
    lab->now = results;
}

// The person's own rounds.

static void hear(Studio *studio, void *state, const Effect *effect) {
    LabTab *lab = state;
    if (effect->kind == EFFECT_ROUND_END)
        referee_hear(&lab->referee, studio_world(studio), effect);
}

// A round that seems over is counted at once, and taken back if the game goes on with it.
static void show_own_rounds(LabTab *lab) {
    tally_free(&lab->own);
    lab->own = empty_tally(lab);
    for (size_t i = 0; i < lab->rounds.count; i++)
        tally_add(&lab->own, &lab->rounds.items[i], (int64_t)i);
    tally_settle(&lab->own);
}

static void follow_own_round(Studio *studio, LabTab *lab) {
    Game *game = session_game(studio->session);
    const World *world = game_world(game);
    Referee *referee = &lab->referee;
    if (!referee_look(referee, game, IGNORE_ERROR("the bots' rounds report it")))
        referee->over = true;
    bool ended = referee->begun && referee->away;
    if (lab->round_counts && (ended != lab->round_is_listed || (ended && referee->over))) {
        lab->rounds.count -= lab->round_is_listed;
        if (ended)
            *ARRAY_PUSH(&lab->rounds) = referee->round;
        lab->round_is_listed = ended;
        show_own_rounds(lab);
        studio_redraw(studio);
    }
    if (!referee->begun || referee->over) {
        RefereeRules rules = referee_rules(game);
        rules.readout = metric_readout(&lab->metric);
        *referee = referee_make(rules, world);
        lab->round_is_listed = false;
    }
    if (world->in_round) {
        referee_hear(referee, world, &(Effect){.kind = EFFECT_ROUND_START});
        lab->round_counts = session_status(studio->session)->counts;
    }
}

static void update(Studio *studio, void *state, double seconds) {
    (void)seconds;
    LabTab *lab = state;
    if (lab->bot_failed) {
        studio_show_error(studio, &lab->bot_error);
        dismiss_bot(studio, lab);
    }
    notice_change(studio, lab);
    follow_own_round(studio, lab);
    if (!studio_shows_tab(studio, LAB_TAB) || reach_tab_of(studio)->chosen)
        return;
    TrialResults *results =
        trial_worker_poll(lab->worker, session_game(studio->session), &lab->metric, lab->version);
    if (results)
        take_results(lab, results);
    if (results || (lab->now && lab->now->version != lab->version))
        studio_redraw(studio);
}

static void draw_header(Studio *studio, void *state) {
    static const Name HALVES[] = {{"Bots"}, {"Reach"}};
    ReachTab *reach = reach_tab_of(studio);
    size_t half = reach->chosen;
    if (ui_choice(&studio->ui, ui_row(&studio->ui, UI_ROW), HALVES, COUNT_OF(HALVES), &half))
        reach->chosen = half == 1;
    if (!reach->chosen)
        lab_results(studio, state);
    else if (reach->worker)
        reach_panel(studio, reach);
}

static void draw_sliders(Studio *studio, void *state) {
    (void)state;
    for (size_t i = 0; i < studio_tunables(studio)->all.count; i++) {
        Name name = studio_tunables(studio)->all.items[i].name;
        tuning_rows(studio, name.text);
    }
}

static void start(Studio *studio, void *state) {
    LabTab *lab = state;
    lab->worker = trial_worker_create(background_spare_cores());
    notice_change(studio, lab);
}

static void stop(Studio *studio, void *state) {
    LabTab *lab = state;
    dismiss_bot(studio, lab);
    trial_worker_free(lab->worker);
    forget_everything(lab);
    setup_release(lab->setup);
}

static bool open_tab(Studio *studio, void *state, const char *argument, Error *error) {
    (void)state, (void)argument, (void)error;
    studio_show_panel(studio, LAB_TAB);
    return true;
}

const Tool tool_lab = {
    .order = 60,
    .state_size = sizeof(LabTab),
    .start = start,
    .stop = stop,
    .switched = dismiss_bot,
    .open = open_tab,
    .update = update,
    .effect = hear,
    .tab = LAB_TAB,
    .header = draw_header,
    .panel = draw_sliders,
};
