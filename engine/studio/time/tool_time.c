// Pause, single ticks, speed and rewinding. The controls lie under the game while the panel is
// open, and otherwise float over it while it is paused.
#include "studio/lesson/teaching.h"
#include "studio/time/time.h"

enum { STRIP_HEIGHT = 94, TRACKS_HEIGHT = 46, WIDEST_CARD = 720, BUTTON_WIDTH = 30 };

typedef struct {
    TimeView view;
} Time;

static const SessionStatus *status_of(const Studio *studio) {
    return session_status(studio->session);
}

// Commands.

static void toggle_pause(Studio *studio, void *state) {
    (void)state;
    (status_of(studio)->paused ? session_resume : session_pause)(studio->session);
}

static void go_back_to(Studio *studio, Tick tick) {
    Tick fixed = session_timeline(studio->session)->fixed;
    if (fixed > 0 && studio_world(studio)->tick <= fixed)
        session_notice(studio->session, "work in the editor does not rewind; Ctrl+Z undoes it");
    else
        session_seek(studio->session, tick);
}

static void step_back(Studio *studio, void *state) {
    (void)state;
    go_back_to(studio, studio_world(studio)->tick - 1);
}

static void step_forward(Studio *studio, void *state) {
    (void)state;
    Tick tick = studio_world(studio)->tick;
    session_pause(studio->session);
    if (tick < session_timeline(studio->session)->head)
        session_seek(studio->session, tick + 1);
    else
        session_step(studio->session, IGNORE_ERROR("a live session shows it as its fault"));
}

// After a death, the second that matters is the one before it.
static void rewind_second(Studio *studio, void *state) {
    (void)state;
    const World *world = studio_world(studio);
    const Mark *death =
        timeline_find_mark(session_timeline(studio->session), MARK_ROUND_END, world->tick);
    Tick from = death && !world->in_round ? death->tick : world->tick;
    go_back_to(studio, from - rules_ticks(world->rules, 1000));
}

static void slower(Studio *studio, void *state) {
    (void)state;
    session_set_speed(studio->session, status_of(studio)->speed / 2);
}

static void faster(Studio *studio, void *state) {
    (void)state;
    session_set_speed(studio->session, status_of(studio)->speed * 2);
}

static void toggle_loop(Studio *studio, void *state) {
    (void)state;
    loop_toggle(studio);
}

// The controls.

static void button(Studio *studio, Rect *row, ButtonLook look, ToolHook *run) {
    look.flat = !look.lit;
    if (ui_button(&studio->ui, cut_left(row, BUTTON_WIDTH), look))
        run(studio, NULL);
}

static void speed_controls(Studio *studio, Rect *row) {
    Ui *ui = &studio->ui;
    double speed = status_of(studio)->speed;
    char text[16];
    string_format(text, sizeof text, speed < 1 ? "1/%.0f\u00D7" : "%.0f\u00D7",
                  speed < 1 ? 1 / speed : speed);
    button(studio, row, (ButtonLook){.icon = ICON_SLOWER, .tip = "Slower ([)"}, slower);
    if (ui_button(ui, cut_left(row, 44),
                  (ButtonLook){text, "Back to full speed", .lit = speed != 1, .flat = speed == 1}))
        session_set_speed(studio->session, 1);
    button(studio, row, (ButtonLook){.icon = ICON_FASTER, .tip = "Faster (])"}, faster);
}

static void clock_label(Studio *studio, Rect area) {
    Ui *ui = &studio->ui;
    const World *world = studio_world(studio);
    double rate = world->rules->tick_rate;
    Tick behind = session_timeline(studio->session)->head - world->tick;
    TextStyle style = ui_style(ui, TEXT_MUTED);
    char text[64];
    if (status_of(studio)->replaying || behind == 0) {
        string_format(text, sizeof text, "%s%.2f s", status_of(studio)->replaying ? "replay " : "",
                      (double)world->tick / rate);
    } else {
        string_format(text, sizeof text, ui_phrase(ui, "%.2f s back"), (double)behind / rate);
        style.color = ui->theme->changed;
    }
    style.align = ALIGN_RIGHT;
    ui_label(ui, area, text, style);
    string_format(text, sizeof text, ui_phrase(ui, "Tick %lld"), (long long)world->tick);
    ui_tip(ui, area, text);
}

static void controls(Studio *studio, void *state, Rect area) {
    bool paused = status_of(studio)->paused;
    area = rect_inset(area, UI_MARGIN, 8);
    time_tracks(studio, &((Time *)state)->view, cut_top(&area, TRACKS_HEIGHT));
    Rect row = cut_bottom(&area, UI_ROW);
    button(studio, &row,
           (ButtonLook){.icon = paused ? ICON_PLAY : ICON_PAUSE,
                        .lit = paused,
                        .tip = paused ? "Play on from here (P)" : "Pause (P)"},
           toggle_pause);
    button(studio, &row, (ButtonLook){.icon = ICON_STEP_BACK, .tip = "One tick back (,)"},
           step_back);
    button(studio, &row, (ButtonLook){.icon = ICON_STEP_FORWARD, .tip = "One tick on (.)"},
           step_forward);
    button(studio, &row,
           (ButtonLook){.icon = ICON_UNDO,
                        .tip = "Back a second, or to just before the crash (Backspace)"},
           rewind_second);
    button(studio, &row,
           (ButtonLook){
               .icon = ICON_LOOP, .tip = "Loop the last attempt (L)", .lit = loop_is_on(studio)},
           toggle_loop);
    cut_left(&row, UI_GAP);
    speed_controls(studio, &row);
    clock_label(studio, row);
}

static float strip_height(Studio *studio, void *state) {
    (void)state;
    return studio->panel_open ? STRIP_HEIGHT : 0;
}

// Why time is not simply running, or NULL if it is.
static const char *mode_name(Studio *studio) {
    const SessionStatus *status = status_of(studio);
    return status->replaying    ? "Replay"
           : loop_is_on(studio) ? "Loop"
           : status->speed < 1  ? "Slow motion"
           : status->speed > 1  ? "Fast"
                                : NULL;
}

Rect time_controls_area(Studio *studio) {
    Rect room = rect_inset(studio->stage, 8, 8), band = cut_bottom(&room, STRIP_HEIGHT);
    Rect card = rect_centred(band, fminf(band.width, WIDEST_CARD), STRIP_HEIGHT);
    bool wanted = status_of(studio)->by_user || status_of(studio)->ended ||
                  (mode_name(studio) && rect_holds(band, studio->ui.pointer));
    bool has_place = !studio->panel_open && !studio_is_modal(studio) && !teaching_is_on(studio);
    return wanted && has_place ? card : (Rect){0};
}

// While the game runs, a tag stands for the controls until the pointer comes to it.
static void mode_tag(Ui *ui, Rect stage, const char *english) {
    const char *name = ui_phrase(ui, english);
    TextStyle style = ui_aligned(ui, TEXT_BODY, ALIGN_CENTRE);
    Rect room = rect_inset(stage, 8, 8), row = cut_bottom(&room, UI_ROW);
    Rect tag = cut_right(&row, ui_text_width(ui, name, style) + 2 * UI_MARGIN);
    ui_card(ui, tag);
    ui_label(ui, tag, name, style);
}

static void floating_controls(Studio *studio, void *state, Rect stage) {
    Ui *ui = &studio->ui;
    Rect card = time_controls_area(studio);
    if (card.height > 0) {
        ui_card(ui, card);
        controls(studio, state, card);
        ui_block(ui, card);
    } else if (mode_name(studio) && !studio->panel_open && !teaching_is_on(studio)) {
        mode_tag(ui, stage, mode_name(studio));
    }
}

// The panel.

static void start_score_row(Studio *studio) {
    Ui *ui = &studio->ui;
    Rect row = ui_row(ui, UI_ROW);
    const char *typed = ui_field(ui, cut_right(&row, 70), "start score",
                                 number_text(studio_world(studio)->start_score).text, ALIGN_RIGHT);
    ui_label(ui, row, ui_phrase(ui, "Start each round at the score"), ui_style(ui, TEXT_BODY));
    double score = 0;
    Error error;
    if (typed && (!number_parse(typed, &score) || score < 0 || score > 1e9))
        session_notice(studio->session, "a score is a number from 0 up, not '%s'", typed);
    else if (typed && score != studio_world(studio)->start_score)
        session_restart(studio->session, score, &error);
}

static void panel(Studio *studio, void *state) {
    (void)state;
    Ui *ui = &studio->ui;
    bool looping = loop_is_on(studio);
    ui_section(ui, "Practice", NULL);
    start_score_row(studio);
    if (ui_option(ui, "Loop the last attempt (L)", "The same presses, while you tune", &looping))
        loop_toggle(studio);
}

static const ToolKey KEYS[] = {
    {"p", "Pause, or play on from here", toggle_pause, .repeats = false},
    {",", "One tick back", step_back, .repeats = true},
    {".", "One tick on", step_forward, .repeats = true},
    {"backspace", "Back a second, or to before the crash", rewind_second, .repeats = true},
    {"[", "Slower", slower, .repeats = false},
    {"]", "Faster", faster, .repeats = false},
    {"l", "Loop the last attempt", toggle_loop, .repeats = false},
    {0},
};

const Tool tool_time = {
    .order = 20,
    .state_size = sizeof(Time),
    .keys = KEYS,
    .front = floating_controls,
    .tab = TEST_TAB,
    .panel = panel,
    .below = {strip_height, controls},
};
