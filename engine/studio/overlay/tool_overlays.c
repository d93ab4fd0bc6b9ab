// F2: what the engine sees, drawn over the game. The trail and the state graph keep their notes
// even while they are off, so that they have something to show when one stops to look.
#include "base/maths.h"
#include "studio/overlay/overlays.h"

enum { BOXES, ARROWS, TRAIL, STATES, COST, OVERLAY_COUNT };
enum { CARD_WIDTH = 164, COST_HEIGHT = 62, COST_FRAMES = 72 };

static const struct {
    Name name;
    const char *label, *help;
} OVERLAYS[OVERLAY_COUNT] = {
    {{"boxes"}, "Hit boxes", "What collides, whatever the pictures look like"},
    {{"arrows"},
     "Velocity and acceleration",
     "Green is velocity, and orange is acceleration. A body with forces has a label on each"},
    {{"trail"}, "Strobe trail", "A dot 15 times a second, so wider gaps mean more speed"},
    {{"states"}, "State graph", "An arrow turns bright once play has taken it"},
    {{"cost"}, "Frame cost", "The processor time that each frame takes"},
};

typedef struct {
    bool on, hidden[OVERLAY_COUNT];
    StateGraph graph;
    float costs[COST_FRAMES]; // in milliseconds
    size_t frames;
    Strobe strobe;
} Overlays;

static bool shows(const Overlays *overlays, size_t which) {
    return overlays->on && !overlays->hidden[which];
}

static void after_tick(void *context, Session *session) {
    Overlays *overlays = context;
    const World *world = game_world(session_game(session));
    state_graph_note(&overlays->graph, world);
    strobe_flash(&overlays->strobe, world);
}

static void follow_game(Studio *studio, void *state) {
    Overlays *overlays = state;
    memset(&overlays->strobe, 0, sizeof overlays->strobe);
    state_graph_free(&overlays->graph);
    state_graph_note(&overlays->graph, studio_world(studio));
}

static void start(Studio *studio, void *state) {
    state_graph_note(&((Overlays *)state)->graph, studio_world(studio));
    session_add_driver(studio->session, (Driver){.context = state, .after_tick = after_tick});
}

static void stop(Studio *studio, void *state) {
    session_remove_driver(studio->session, state);
    state_graph_free(&((Overlays *)state)->graph);
}

static bool open_overlays(Studio *studio, void *state, const char *names, Error *error) {
    (void)studio;
    Overlays *overlays = state;
    bool wanted[OVERLAY_COUNT] = {false}, any = false;
    const char *rest = names;
    for (Name name; argument_next(&rest, " ,", &name);) {
        size_t which = name_find(OVERLAYS, OVERLAY_COUNT, sizeof *OVERLAYS, name.text);
        if (which == NOT_FOUND) {
            Suggestion known = name_suggest(OVERLAYS, OVERLAY_COUNT, sizeof *OVERLAYS, name.text);
            return FAIL_VALUE(error, "no overlay is named '%s'%s", name.text, suggest_hint(&known));
        }
        wanted[which] = any = true;
    }
    overlays->on = any || !names;
    for (size_t i = 0; i < OVERLAY_COUNT; i++)
        overlays->hidden[i] = any && !wanted[i];
    return true;
}

static void overlay(Studio *studio, void *state, float point) {
    const Overlays *overlays = state;
    if (shows(overlays, TRAIL))
        strobe_draw(&overlays->strobe, studio, point);
    if (shows(overlays, ARROWS))
        overlay_arrows(studio, point);
    if (shows(overlays, BOXES))
        overlay_boxes(studio, point);
}

static void cost_card(Studio *studio, Overlays *overlays, Rect card) {
    Ui *ui = &studio->ui;
    double seconds = studio_window(studio).frame_seconds;
    overlays->costs[overlays->frames++ % COST_FRAMES] = (float)seconds * 1000;
    float sum = 0, worst = 0;
    for (size_t i = 0; i < COST_FRAMES; i++) {
        sum += overlays->costs[i];
        worst = fmaxf(worst, overlays->costs[i]);
    }
    draw_rect(ui->list, card, UI_RADIUS + 3, color_faded(ui->theme->surface, 0.9F));
    Rect bars = rect_inset(card, 10, UI_GAP);
    char text[64];
    string_format(text, sizeof text, "%.2f ms a frame",
                  sum / lesser((double)overlays->frames, COST_FRAMES));
    ui_label(ui, cut_top(&bars, 18), text, ui_style(ui, TEXT_BODY));
    string_format(text, sizeof text, "worst %.1f · %zu %s", worst,
                  studio_world(studio)->bodies.all.count,
                  studio_world(studio)->bodies.all.count == 1 ? "body" : "bodies");
    ui_label(ui, cut_top(&bars, 14), text, ui_style(ui, TEXT_SMALL));
    for (size_t i = 0; i < COST_FRAMES; i++) {
        Rect bar = cut_left(&bars, 2);
        float share = overlays->costs[(overlays->frames + i) % COST_FRAMES] / fmaxf(worst, 1);
        draw_rect(ui->list, cut_bottom(&bar, ceilf(share * (bar.height - 5))), 0,
                  ui->theme->accent);
    }
}

static void front(Studio *studio, void *state, Rect stage) {
    Overlays *overlays = state;
    if (!overlays->on || !studio->ui.drawing)
        return;
    Rect room = rect_inset(stage, 8, 8), column = cut_right(&room, CARD_WIDTH);
    if (shows(overlays, STATES))
        state_graph_draw(&overlays->graph, studio, &column);
    if (shows(overlays, COST))
        cost_card(studio, overlays, cut_top(&column, COST_HEIGHT));
}

// With every overlay off, F2 is off too, and would bring back all of them.
static void switch_one(Overlays *overlays, size_t which, bool on) {
    bool any = false;
    for (size_t i = 0; i < OVERLAY_COUNT; i++) {
        overlays->hidden[i] = i == which ? !on : !shows(overlays, i);
        any |= !overlays->hidden[i];
    }
    overlays->on = any;
    if (!any)
        memset(overlays->hidden, 0, sizeof overlays->hidden);
}

static void panel(Studio *studio, void *state) {
    Ui *ui = &studio->ui;
    ui_section(ui, "Overlays (F2)", NULL);
    for (size_t i = 0; i < OVERLAY_COUNT; i++) {
        bool on = shows(state, i);
        if (ui_option(ui, OVERLAYS[i].label, OVERLAYS[i].help, &on))
            switch_one(state, i, on);
    }
}

static bool is_on(Studio *studio, void *state) {
    (void)studio;
    return ((Overlays *)state)->on;
}

static void toggle(Studio *studio, void *state) {
    ((Overlays *)state)->on = !is_on(studio, state);
}

static const ToolKey KEYS[] = {{"f2", "Overlays", toggle, ICON_LAYERS, .lit = is_on}, {0}};

const Tool tool_overlays = {
    .order = 60,
    .state_size = sizeof(Overlays),
    .start = start,
    .stop = stop,
    .switched = follow_game,
    .open = open_overlays,
    .keys = KEYS,
    .overlay = overlay,
    .front = front,
    .tab = VIEW_TAB,
    .panel = panel,
};
