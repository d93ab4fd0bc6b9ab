// One graph against time: a line for each body, or for one body's kinds of energy, or a read-out.
#include "draw/ui/plot.h"
#include "studio/measure/measuring.h"

// A change of acceleration that lasts one tick is a flap or a bounce, and would dwarf the rest.
#define STEADY_SHARE 0.05
// An axis covers at least this much, so that rounding does not look like a signal.
#define LEAST_SPAN 1e-3

typedef struct {
    size_t body;
    size_t quantity; // NOT_FOUND for a read-out
    Name label;
} Line;

typedef struct {
    Measuring *measuring;
    size_t index;
    Line lines[SAMPLED_BODIES];
    size_t line_count;
    LegendEntry legend[SAMPLED_BODIES + 1];
    Plot plot;
} Graph;

static double value_in(const Graph *graph, const Line *line, const Sample *sample) {
    return line->quantity == NOT_FOUND ? sample->readings[graph->index]
                                       : sample->bodies[line->body].values[line->quantity];
}

static void choose_lines(Graph *graph, const World *world) {
    static const Line ENERGIES[] = {{0, QUANTITY_ENERGY, {"total"}},
                                    {0, QUANTITY_KINETIC, {"kinetic"}},
                                    {0, QUANTITY_POTENTIAL, {"potential"}}};
    const Selection *selection = &graph->measuring->sampler.selection;
    size_t quantity = quantity_named(selection->graphs.items[graph->index].text);
    graph->line_count = quantity == NOT_FOUND ? 1 : selection_body_count(selection);
    for (size_t i = 0; i < graph->line_count; i++)
        graph->lines[i] = (Line){i, quantity, selection_body_name(selection, world, i)};
    if (quantity == QUANTITY_ENERGY && graph->line_count == 1) {
        memcpy(graph->lines, ENERGIES, sizeof ENERGIES);
        graph->line_count = COUNT_OF(ENERGIES);
    }
}

static void name_graph(Graph *graph, const World *world, const Theme *theme) {
    const Sampler *sampler = &graph->measuring->sampler;
    Plot *plot = &graph->plot;
    size_t quantity = graph->lines[0].quantity;
    plot->title = sampler->selection.graphs.items[graph->index].text;
    size_t reading = FIND_NAMED(&sampler->readings, plot->title);
    if (quantity != NOT_FOUND) {
        plot->title = QUANTITIES[quantity].title;
        plot->y.label = quantity_unit(world->rules, (Quantity)quantity);
    } else if (reading != NOT_FOUND) {
        plot->y.label = sampler->readings.items[reading].unit.text;
    }
    plot->legend = graph->legend;
    for (size_t i = 0; graph->line_count > 1 && i < graph->line_count; i++)
        graph->legend[plot->legend_count++] =
            (LegendEntry){graph->lines[i].label.text, theme_series(theme, i)};
    if (sampler->earlier.count > 0 && graph->line_count == 1)
        graph->legend[plot->legend_count++] = (LegendEntry){"before", theme->muted};
}

// It widens as a round goes on, and then turns a page when the cursor runs off it, rather than
// slide under the pointer.
static Axis time_axis(const Measuring *measuring, double now) {
    const Samples *samples = &measuring->sampler.samples;
    double span = measuring->seconds > 0 ? measuring->seconds : SAMPLED_SECONDS / 4.0;
    while (span < SAMPLED_SECONDS && span < samples->items[samples->count - 1].seconds - 1e-9)
        span = lesser(2 * span, SAMPLED_SECONDS);
    double from = greater(ceil((now - span) / (span / 2) - 1e-9), 0) * span / 2;
    return (Axis){from, from + span, "seconds", .exact = true};
}

static void cover(Graph *graph, const Line *line, const Samples *samples) {
    Plot *plot = &graph->plot;
    for (size_t i = 0; i < samples->count; i++) {
        const Sample *sample = &samples->items[i];
        double value = value_in(graph, line, sample),
               last = value_in(graph, line, sample - (i > 0));
        bool is_steady = line->quantity != QUANTITY_ACCELERATION ||
                         fabs(value - last) <= fabs(value) * STEADY_SHARE;
        if (is_steady && sample->seconds >= plot->x.min && sample->seconds <= plot->x.max)
            axis_cover(&plot->y, value * 1.02);
    }
}

static void draw_samples(Graph *graph, const Line *line, const Samples *samples, Pen pen) {
    Measuring *measuring = graph->measuring;
    measuring->line.count = 0;
    for (size_t i = 0; i < samples->count; i++) {
        const Sample *sample = &samples->items[i];
        double value = value_in(graph, line, sample);
        if (sample->seconds >= graph->plot.x.min && sample->seconds <= graph->plot.x.max)
            *ARRAY_PUSH(&measuring->line) = (Vector){sample->seconds, value};
    }
    plot_line(&graph->plot, measuring->line.items, measuring->line.count, pen);
}

static void draw_lines(Graph *graph, const Theme *theme, const Sample *now) {
    const Sampler *sampler = &graph->measuring->sampler;
    if (graph->line_count == 1)
        draw_samples(graph, &graph->lines[0], &sampler->earlier,
                     (Pen){theme->muted, 1.5F, .dashed = true});
    for (size_t i = graph->line_count; i-- > 0;)
        draw_samples(graph, &graph->lines[i], &sampler->samples,
                     (Pen){.color = theme_series(theme, i)});
    plot_cursor(&graph->plot, now->seconds, theme->text);
    for (size_t i = graph->line_count; i-- > 0;) {
        double value = value_in(graph, &graph->lines[i], now);
        char label[32];
        string_format(label, sizeof label, fabs(value) < 1000 ? "%.2f" : "%.0f",
                      fabs(value) < 0.005 ? 0 : value);
        plot_marker(&graph->plot, (Vector){now->seconds, value},
                    graph->line_count == 1 ? label : NULL, theme_series(theme, i));
    }
}

static void scrub(Studio *studio, const Graph *graph) {
    const Samples *samples = &graph->measuring->sampler.samples;
    const Plot *plot = &graph->plot;
    if (!ui_dragged(&studio->ui, plot->inner, plot->title))
        return;
    graph->measuring->scrubbing = true;
    double seconds = clamp(plot_value(plot, studio->ui.pointer).x, plot->x.min, plot->x.max);
    double ticks = (seconds - samples->items[0].seconds) * studio_world(studio)->rules->tick_rate;
    session_seek(studio->session,
                 samples->items[(size_t)clamp(round(ticks), 0, (double)samples->count - 1)].tick);
}

void graph_widget(Studio *studio, Measuring *measuring, size_t index, Rect area) {
    Ui *ui = &studio->ui;
    const World *world = studio_world(studio);
    const Sample *now = sampler_sample(&measuring->sampler, world->tick);
    if (!now)
        return;
    if (!measuring->scrubbing || !ui->held)
        measuring->page = time_axis(measuring, now->seconds);
    measuring->scrubbing &= ui->held != 0;
    Graph graph = {.measuring = measuring, .index = index};
    graph.plot = (Plot){.x = measuring->page, .y = {.min = 0, .max = 0}};
    choose_lines(&graph, world);
    name_graph(&graph, world, ui->theme);
    for (size_t i = 0; i < graph.line_count; i++)
        cover(&graph, &graph.lines[i], &measuring->sampler.samples);
    if (graph.line_count == 1)
        cover(&graph, &graph.lines[0], &measuring->sampler.earlier);
    if (graph.plot.y.max - graph.plot.y.min < LEAST_SPAN)
        graph.plot.y.min = -1, graph.plot.y.max = 1;
    plot_begin(&graph.plot, ui, area);
    draw_lines(&graph, ui->theme, now);
    plot_end(&graph.plot);
    scrub(studio, &graph);
}
