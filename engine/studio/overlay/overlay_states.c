// The state graph. Where a handler goes is up to its code, so the arrows come from two places: a
// faint one is a state that another's declaration names, and a bright one has been taken in play.
#include "base/maths.h"
#include "files/source/lexer.h"
#include "studio/overlay/overlays.h"

enum { MOST_STATES = 12, NODE_HEIGHT = 22, NODE_PITCH = 36, ARC_ROOM = 34, PADDING = 10 };

static void add_transition(StateGraph *graph, const Name *from, const Name *to, bool taken) {
    if (string_equal(from->text, to->text))
        return;
    for (size_t i = 0; i < graph->transitions.count; i++) {
        Transition *known = &graph->transitions.items[i];
        if (string_equal(known->from.text, from->text) && string_equal(known->to.text, to->text)) {
            known->taken |= taken;
            return;
        }
    }
    *ARRAY_PUSH(&graph->transitions) = (Transition){*from, *to, taken};
}

void state_graph_note(StateGraph *graph, const World *world) {
    if (world->tick == graph->tick + 1) // and so it has not been rewound since
        add_transition(graph, &graph->state, &world_state(world)->name, true);
    graph->state = world_state(world)->name;
    graph->tick = world->tick;
}

static Name unquoted(Token token) {
    Name name = {""};
    if (token.kind == TOKEN_STRING && token.length >= 2)
        string_format(name.text, sizeof name.text, "%.*s", (int)token.length - 2, token.start + 1);
    return name;
}

// `cursor` is just after `state(`.
static void scan_declaration(StateGraph *graph, const Rules *rules, const char *cursor) {
    Name from = unquoted(lexer_next(&cursor));
    for (int depth = 1; depth > 0 && *cursor;) {
        Token token = lexer_next(&cursor);
        depth += token_is(token, "(") - token_is(token, ")");
        Name to = unquoted(token);
        if (*to.text && FIND_INDEXED(&rules->states, to.text) != NOT_FOUND)
            add_transition(graph, &from, &to, false);
    }
}

static void scan_file(StateGraph *graph, const Rules *rules, const char *cursor) {
    for (Token last = {0}, token; (token = lexer_next(&cursor)).kind != TOKEN_END; last = token)
        if (token_is(last, "state") && token_is(token, "("))
            scan_declaration(graph, rules, cursor);
}

static void follow_files(StateGraph *graph, const Game *game) {
    Setup *setup = game_setup(game);
    if (graph->scanned && setup_same_files(graph->scanned, setup))
        return;
    if (graph->scanned)
        graph->transitions.count = 0;
    setup_replace(&graph->scanned, setup);
    for (size_t i = 0; i < setup->files.count; i++)
        scan_file(graph, game_world(game)->rules, text_string(&setup->files.items[i]->text));
}

void state_graph_free(StateGraph *graph) {
    setup_release(graph->scanned);
    ARRAY_FREE(&graph->transitions);
    *graph = (StateGraph){0};
}

static Rect node_at(Rect column, size_t place) {
    return (Rect){column.x, column.y + (float)place * NODE_PITCH, column.width, NODE_HEIGHT};
}

// To the next state it runs straight down. Other arrows bow out: forward on the right, and back on
// the left.
static void draw_transition(Ui *ui, Rect column, size_t from, size_t to, Color color) {
    enum { POINTS = 14 };
    Point a = rect_centre(node_at(column, from)), b = rect_centre(node_at(column, to));
    if (to == from + 1) {
        draw_arrow(ui->list, (Point){a.x, a.y + NODE_HEIGHT / 2.0F},
                   (Point){b.x, b.y - NODE_HEIGHT / 2.0F}, 1.5F, 7, color);
        return;
    }
    float side = to > from ? 1 : -1, edge = a.x + side * column.width / 2;
    float bow = fminf(6 + fabsf(b.y - a.y) / 6, ARC_ROOM - 14);
    Point arc[POINTS + 1] = {{edge, a.y}};
    for (size_t i = 0; i < POINTS; i++) {
        double angle = PI * (double)i / (POINTS - 1);
        arc[i + 1] = (Point){edge + side * (7 + bow * (float)sin(angle)),
                             (float)lerp(a.y, b.y, (1 - cos(angle)) / 2)};
    }
    draw_line(ui->list, arc, COUNT_OF(arc), 1.5F, color);
    draw_arrow(ui->list, arc[POINTS], (Point){edge, b.y}, 1.5F, 7, color);
}

// A game with many states shows those from `first` on.
static void draw_graph(const StateGraph *graph, Studio *studio, Rect column, size_t first,
                       size_t count) {
    Ui *ui = &studio->ui;
    const World *world = studio_world(studio);
    for (size_t i = 0; i < graph->transitions.count; i++) {
        const Transition *transition = &graph->transitions.items[i];
        size_t from = FIND_INDEXED(&world->rules->states, transition->from.text) - first;
        size_t to = FIND_INDEXED(&world->rules->states, transition->to.text) - first;
        if (from < count && to < count)
            draw_transition(ui, column, from, to,
                            transition->taken ? ui->theme->text
                                              : color_faded(ui->theme->muted, 0.6F));
    }
    for (size_t i = 0; i < count; i++) {
        bool lit = first + i == world->state;
        TextStyle style = ui_aligned(ui, TEXT_BODY, ALIGN_CENTRE);
        style.color = lit ? ui->theme->on_accent : style.color;
        draw_rect(ui->list, node_at(column, i), NODE_HEIGHT / 2.0F,
                  lit ? ui->theme->accent : ui->theme->control);
        ui_label(ui, node_at(column, i), world->rules->states.items[first + i].name.text, style);
    }
}

void state_graph_draw(StateGraph *graph, Studio *studio, Rect *room) {
    Ui *ui = &studio->ui;
    const World *world = studio_world(studio);
    follow_files(graph, session_game(studio->session));
    size_t first = world->state / MOST_STATES * MOST_STATES;
    size_t count = (size_t)lesser((double)(world->rules->states.count - first), MOST_STATES);
    Rect card = cut_top(room, (float)(count - 1) * NODE_PITCH + NODE_HEIGHT + 2 * PADDING);
    cut_top(room, UI_GAP);
    draw_rect(ui->list, card, UI_RADIUS + 3, color_faded(ui->theme->surface, 0.9F));
    draw_graph(graph, studio, rect_inset(card, ARC_ROOM, PADDING), first, count);
}
