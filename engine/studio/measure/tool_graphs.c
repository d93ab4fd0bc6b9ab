// Live graphs under the game, and the tab that chooses what they show.
#include "studio/measure/measuring.h"

enum { TALLEST_STRIP = 230, PICK_REACH = 14, MOST_LISTED = 24 };

static bool is_measuring(const Measuring *measuring) {
    return measuring->shows_graphs || measuring->shows_grid;
}

static void record(void *context, Session *session) {
    Measuring *measuring = context;
    if (is_measuring(measuring))
        sampler_record(&measuring->sampler, session);
}

static void start(Studio *studio, void *state) {
    session_add_driver(studio->session, (Driver){.context = state, .after_tick = record});
}

static void stop(Studio *studio, void *state) {
    Measuring *measuring = state;
    session_remove_driver(studio->session, state);
    sampler_free(&measuring->sampler);
    ARRAY_FREE(&measuring->line);
    ARRAY_FREE(&measuring->offered);
}

static void forget_selection(Studio *studio, void *state) {
    (void)studio;
    Measuring *measuring = state;
    measuring->sampler.selection = (Selection){0};
    measuring->shows_graphs = false;
    measuring->seconds = 0;
    measuring->step = (Name){""};
}

static void update(Studio *studio, void *state, double seconds) {
    (void)seconds;
    Measuring *measuring = state;
    const SessionStatus *status = session_status(studio->session);
    if (studio_shows_tab(studio, MEASURE_TAB) && measuring->offered_at != status->loads + 1) {
        measuring->offered_at = status->loads + 1;
        readings_take(session_game(studio->session), &measuring->offered,
                      IGNORE_ERROR("the read-outs report it"));
        studio_redraw(studio);
    }
    if (!is_measuring(measuring))
        sampler_clear(&measuring->sampler);
    else if (sampler_catch_up(&measuring->sampler, studio->session))
        studio_redraw(studio);
}

// The strip.

static bool shows_graphs(Studio *studio, void *state) {
    (void)studio;
    return ((Measuring *)state)->shows_graphs;
}

static float strip_height(Studio *studio, void *state) {
    return shows_graphs(studio, state)
               ? fminf(floorf(studio->ui.bounds.height * 0.32F), TALLEST_STRIP)
               : 0;
}

static void strip(Studio *studio, void *state, Rect area) {
    Measuring *measuring = state;
    size_t count = measuring->sampler.selection.graphs.count;
    area = rect_inset(area, 0, 2);
    for (size_t i = 0; i < count; i++) {
        Rect share = cut_left(&area, floorf(area.width / (float)(count - i)));
        graph_widget(studio, measuring, i, rect_inset(share, UI_GAP, 0));
    }
}

// Choosing. A list that is full loses its oldest.

#define TOGGLE_ITEM(list, index, item)                                                             \
    do {                                                                                           \
        size_t gone = (index) != NOT_FOUND                       ? (index)                         \
                      : (list)->count == COUNT_OF((list)->items) ? 0                               \
                                                                 : NOT_FOUND;                      \
        if (gone != NOT_FOUND)                                                                     \
            memmove((list)->items + gone, (list)->items + gone + 1,                                \
                    (--(list)->count - gone) * sizeof *(list)->items);                             \
        if ((index) == NOT_FOUND)                                                                  \
            (list)->items[(list)->count++] = (item);                                               \
    } while (0)

static void toggle_graph(Measuring *measuring, Name name) {
    Selection *selection = &measuring->sampler.selection;
    selection->graphs.count *= measuring->shows_graphs;
    size_t index = FIND_NAMED(&selection->graphs, name.text);
    TOGGLE_ITEM(&selection->graphs, index, name);
    measuring->shows_graphs = selection->graphs.count > 0;
    sampler_clear(&measuring->sampler);
}

static size_t find_subject(const Selection *selection, const World *world, const Body *body) {
    for (size_t i = 0; i < selection_body_count(selection); i++)
        if (selection_body(selection, world, i) == body)
            return i;
    return NOT_FOUND;
}

static Subject subject_of(const World *world, const Body *body) {
    const BodyKind *kind = &world->rules->kinds.items[body->kind];
    return (Subject){kind->name, kind->single ? 0 : body->id};
}

static void toggle_body(Measuring *measuring, const World *world, const Body *body) {
    Selection *selection = &measuring->sampler.selection;
    if (selection->bodies.count == 0)
        selection->bodies.items[0] = subject_of(world, selection_body(selection, world, 0));
    selection->bodies.count = selection_body_count(selection);
    size_t index = find_subject(selection, world, body);
    TOGGLE_ITEM(&selection->bodies, index, subject_of(world, body));
    sampler_clear(&measuring->sampler);
}

static void toggle_graphs(Studio *studio, void *state) {
    (void)studio;
    Measuring *measuring = state;
    if (measuring->sampler.selection.graphs.count > 0) {
        measuring->shows_graphs = !measuring->shows_graphs;
        return;
    }
    toggle_graph(measuring, QUANTITIES[QUANTITY_HEIGHT].name);
    toggle_graph(measuring, QUANTITIES[QUANTITY_SPEED].name);
}

// A click with Shift measures the body under it.
static bool pick(Studio *studio, void *state, const UiEvent *event) {
    const World *world = studio_world(studio);
    if (!is_measuring(state) || event->kind != UI_DOWN || !event_is_primary(event) ||
        event->modifiers != MOD_SHIFT || !rect_holds(studio->stage, event->at))
        return false;
    Vector at = studio_to_world(studio, event->at);
    double margin = PICK_REACH * studio->ui.scale / studio->shot.view.scale;
    for (size_t i = world->bodies.all.count; i-- > 0;) {
        const Body *body = &world->bodies.all.items[i];
        if (body->visible &&
            box_overlaps(body_box(body), box_around(at, (Vector){margin, margin}))) {
            toggle_body(state, world, body);
            break;
        }
    }
    return true;
}

// The tab.

static void graph_row(Ui *ui, Measuring *measuring, Name name, const char *title) {
    bool on = measuring->shows_graphs &&
              FIND_NAMED(&measuring->sampler.selection.graphs, name.text) != NOT_FOUND;
    if (ui_toggle(ui, ui_row(ui, UI_ROW - 6), title, &on))
        toggle_graph(measuring, name);
}

static void body_rows(Ui *ui, Measuring *measuring, const World *world) {
    size_t listed = 0;
    for (size_t i = 0; i < world->bodies.all.count && listed < MOST_LISTED; i++) {
        const Body *body = &world->bodies.all.items[i];
        const Selection *selection = &measuring->sampler.selection;
        size_t index = find_subject(selection, world, body);
        const BodyKind *kind = &world->rules->kinds.items[body->kind];
        bool on = index != NOT_FOUND;
        if (!on && !kind->single)
            continue;
        Name name = on ? selection_body_name(selection, world, index) : kind->name;
        listed++;
        if (ui_toggle(ui, ui_row(ui, UI_ROW - 6), name.text, &on))
            toggle_body(measuring, world, body);
    }
    ui_paragraph(ui, ui_phrase(ui, "Shift+click any other body to measure it."),
                 ui_style(ui, TEXT_SMALL));
}

static void panel(Studio *studio, void *state) {
    Ui *ui = &studio->ui;
    Measuring *measuring = state;
    ui_section(ui, "Graphs", NULL);
    for (Quantity quantity = 0; quantity < QUANTITY_KINETIC; quantity++)
        graph_row(ui, measuring, QUANTITIES[quantity].name, QUANTITIES[quantity].title);
    for (size_t i = 0; i < measuring->offered.count; i++)
        graph_row(ui, measuring, measuring->offered.items[i].name,
                  measuring->offered.items[i].name.text);
    ui_section(ui, "Bodies", NULL);
    body_rows(ui, measuring, studio_world(studio));
    ui_section(ui, "Spreadsheet", NULL);
    ui_toggle(ui, ui_row(ui, UI_ROW - 6), "Decimal commas (9,8)", &measuring->decimal_comma);
    if (ui_button(ui, ui_row(ui, UI_ROW),
                  (ButtonLook){"Export this round as CSV", "Ctrl+Shift+E", .icon = ICON_SAVE}))
        spreadsheet_save_as(studio, spreadsheet_write);
}

static void export_round(Studio *studio, void *state) {
    (void)state;
    spreadsheet_capture(studio, spreadsheet_write);
}

static const ToolKey KEYS[] = {
    {"f3", "Graphs", toggle_graphs, ICON_GRAPH, .lit = shows_graphs},
    {.key = "ctrl+e", .help = "Export the graphs' numbers as CSV", .run = export_round},
    {0},
};

const Tool tool_graphs = {
    .order = 51,
    .state_size = sizeof(Measuring),
    .start = start,
    .stop = stop,
    .switched = forget_selection,
    .keys = KEYS,
    .event = pick,
    .update = update,
    .tab = MEASURE_TAB,
    .panel = panel,
    .below = {strip_height, strip},
};
