// One graph against time: a line for each body, or for one body's kinds of energy, or a read-out.
#include "draw/ui/plot.h"
#include "studio/measure/measuring.h"

// A change of acceleration that lasts one tick is a flap or a bounce, and would dwarf the rest.
#define STEADY_SHARE 0.05
// An axis covers at least this much, so that rounding does not look like a signal.
#define LEAST_SPAN 1e-3

enum { MOST_LINES = 5, PAGE_SECONDS = 8 };

typedef struct {
    size_t body;
    size_t quantity; // NOT_FOUND for a read-out
    Name label;
    size_t look; // its colour and its stroke
    Name value;  // at the cursor
} Line;

typedef struct {
    Measuring *measuring;
    size_t index;
    Line lines[MOST_LINES];
    size_t line_count;
    LegendEntry legend[MOST_LINES];
    Name now; // under the time axis
    Plot plot;
} Graph;

static double value_in(const Graph *graph, const Line *line, const Sample *sample) {
    return line->quantity == NOT_FOUND ? sample->readings[graph->index]
                                       : sample->bodies[line->body].values[line->quantity];
}

static bool is_ever_there(const Samples *samples, Quantity quantity) {
    for (size_t i = 0; i < samples->count; i++)
        if (fabs(samples->items[i].bodies[0].values[quantity]) > LEAST_SPAN * LEAST_SPAN)
            return true;
    return false;
}

static void choose_energies(Graph *graph) {
    static const Quantity ENERGIES[MOST_LINES] = {
        QUANTITY_TOTAL, QUANTITY_KINETIC, QUANTITY_POTENTIAL, QUANTITY_ELASTIC, QUANTITY_HEAT};
    graph->line_count = 0;
    for (size_t i = 0; i < MOST_LINES; i++)
        if (ENERGIES[i] == QUANTITY_TOTAL || ENERGIES[i] == QUANTITY_KINETIC ||
            is_ever_there(&graph->measuring->sampler.samples, ENERGIES[i]))
            graph->lines[graph->line_count++] =
                (Line){0, ENERGIES[i], QUANTITIES[ENERGIES[i]].name, .look = i};
}

static void choose_lines(Graph *graph, const World *world) {
    const Selection *selection = &graph->measuring->sampler.selection;
    size_t quantity = quantity_named(selection->graphs.items[graph->index].text);
    graph->line_count = quantity == NOT_FOUND ? 1 : selection_body_count(selection);
    for (size_t i = 0; i < graph->line_count; i++)
        graph->lines[i] = (Line){i, quantity, selection_body_name(selection, world, i), .look = i};
    if (quantity == QUANTITY_ENERGY && graph->line_count == 1)
        choose_energies(graph);
}

static Name value_text(double value) {
    Name text;
    string_format(text.text, sizeof text.text, "%.*f", fabs(value) < 100 ? 2 : fabs(value) < 1000,
                  fabs(value) < 0.005 ? 0 : value);
    return isnan(value) ? name_of("–") : text;
}

static Pen pen_of(const Line *line, const Theme *theme) {
    return (Pen){theme_series(theme, line->look), .stroke = (Stroke)line->look};
}

// Where there are several lines, the legend reads each one's value at the cursor.
static void fill_legend(Graph *graph, const Ui *ui, const Sample *now) {
    const Theme *theme = ui->theme;
    Plot *plot = &graph->plot;
    plot->legend = graph->legend;
    for (size_t i = 0; graph->line_count > 1 && i < graph->line_count; i++) {
        Line *line = &graph->lines[i];
        line->value = value_text(value_in(graph, line, now));
        Pen pen = pen_of(line, theme);
        graph->legend[plot->legend_count++] =
            (LegendEntry){line->label.text, pen.color, pen.stroke, line->value.text};
    }
    if (graph->measuring->sampler.earlier.count > 0 && graph->line_count == 1)
        graph->legend[plot->legend_count++] =
            (LegendEntry){"before", theme->muted, .stroke = STROKE_DASHED};
    string_format(graph->now.text, sizeof graph->now.text, ui_phrase(ui, "time %.2f s"),
                  now->seconds);
    plot->x.label = graph->now.text;
}

static void name_graph(Graph *graph, const World *world) {
    const Sampler *sampler = &graph->measuring->sampler;
    Plot *plot = &graph->plot;
    plot->title = sampler->selection.graphs.items[graph->index].text;
    size_t quantity = quantity_named(plot->title);
    size_t reading = FIND_NAMED(&sampler->readings, plot->title);
    if (quantity != NOT_FOUND) {
        plot->title = QUANTITIES[quantity].title;
        plot->y.label = quantity_unit(world->rules, (Quantity)quantity);
    } else if (reading != NOT_FOUND) {
        plot->y.label = sampler->readings.items[reading].unit.text;
    }
}

// It widens as a round goes on, and then turns a page when the cursor runs off it, rather than
// slide under the pointer.
static Axis time_axis(const Measuring *measuring, double now) {
    const Samples *samples = &measuring->sampler.samples;
    double span = measuring->seconds > 0 ? measuring->seconds : PAGE_SECONDS / 4.0;
    while (span < PAGE_SECONDS && span < samples->items[samples->count - 1].seconds - 1e-9)
        span = lesser(2 * span, PAGE_SECONDS);
    double from = greater(ceil((now - span) / (span / 2) - 1e-9), 0) * span / 2;
    return (Axis){from, from + span, .exact = true};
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

// Leaves the part of a line that is showing in measuring->line.
static void trace_line(Graph *graph, const Line *line, const Samples *samples) {
    Measuring *measuring = graph->measuring;
    measuring->line.count = 0;
    for (size_t i = 0; i < samples->count; i++) {
        const Sample *sample = &samples->items[i];
        double value = value_in(graph, line, sample);
        if (sample->seconds >= graph->plot.x.min && sample->seconds <= graph->plot.x.max)
            *ARRAY_PUSH(&measuring->line) = (Vector){sample->seconds, value};
    }
}

static void draw_samples(Graph *graph, const Line *line, const Samples *samples, Pen pen) {
    trace_line(graph, line, samples);
    plot_line(&graph->plot, graph->measuring->line.items, graph->measuring->line.count, pen);
}

static const Line *line_nearest(const Graph *graph, Vector at) {
    const Samples *samples = &graph->measuring->sampler.samples;
    const Sample *sample = samples->items;
    while (sample + 1 < samples->items + samples->count && sample->seconds < at.x)
        sample++;
    const Line *nearest = graph->lines;
    for (const Line *line = graph->lines; line < graph->lines + graph->line_count; line++)
        if (fabs(value_in(graph, line, sample) - at.y) <
            fabs(value_in(graph, nearest, sample) - at.y))
            nearest = line;
    return nearest;
}

static void draw_slope(Graph *graph, const Sample *now) {
    Measuring *measuring = graph->measuring;
    const Slope *slope = &measuring->slopes[graph->index];
    if (!slope->on)
        return;
    trace_line(graph, slope->laid ? line_nearest(graph, slope->from) : graph->lines,
               &measuring->sampler.samples);
    slope_draw(slope, &graph->plot, measuring->line.items, measuring->line.count, now->seconds,
               "s");
}

static void draw_lines(Graph *graph, const Theme *theme, const Sample *now) {
    const Sampler *sampler = &graph->measuring->sampler;
    if (graph->line_count == 1)
        draw_samples(graph, &graph->lines[0], &sampler->earlier,
                     (Pen){theme->muted, 1.5F, .stroke = STROKE_DASHED});
    for (size_t i = graph->line_count; i-- > 0;)
        draw_samples(graph, &graph->lines[i], &sampler->samples, pen_of(&graph->lines[i], theme));
    plot_cursor(&graph->plot, now->seconds, theme->text);
    for (size_t i = graph->line_count; i-- > 0;) {
        double value = value_in(graph, &graph->lines[i], now);
        plot_marker(&graph->plot, (Vector){now->seconds, value},
                    graph->line_count == 1 ? value_text(value).text : NULL,
                    pen_of(&graph->lines[i], theme).color);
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
    name_graph(&graph, world);
    fill_legend(&graph, ui, now);
    for (size_t i = 0; i < graph.line_count; i++)
        cover(&graph, &graph.lines[i], &measuring->sampler.samples);
    if (graph.line_count == 1)
        cover(&graph, &graph.lines[0], &measuring->sampler.earlier);
    if (graph.plot.y.max - graph.plot.y.min < LEAST_SPAN)
        graph.plot.y.min = -1, graph.plot.y.max = 1;
    graph.plot.y.exact = graph.line_count > 2; // many lines need all the room
    plot_begin(&graph.plot, ui, area);
    draw_lines(&graph, ui->theme, now);
    draw_slope(&graph, now);
    plot_end(&graph.plot);
    slope_widgets(&measuring->slopes[index], &graph.plot, area);
    scrub(studio, &graph);
}
