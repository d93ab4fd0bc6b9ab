// A grid in the game's metres, a dot where each measured body was every tenth of a second, and a
// ruler that is dragged over the paused game and snaps to those bodies' paths.
#include "studio/lesson/teaching.h"
#include "studio/measure/measuring.h"

enum { POINTS_TO_A_SQUARE = 34, SNAP_POINTS = 12, NUMBERS_ROOM = 24, MOST_GRID_LINES = 200 };

#define DOT_SECONDS 0.1
// A lesson's step that is longer has a dot only every second.
#define LONG_STEP_SECONDS 10
#define EARLIER_COLOR ((Color)0x6B7280FF)
#define INK ((Color)0x000000D0)

typedef struct {
    Vector at;      // in the world
    double seconds; // NAN unless it is on a path
} RulerEnd;

typedef struct {
    bool laid;
    RulerEnd from, to;
    uint64_t visits; // SessionStatus.visits when it was laid
} Ruler;

static void draw_tag(Ui *ui, Rect within, Point at, const char *text, TextRole role) {
    TextStyle style = ui_tinted(ui, role, COLOR_WHITE);
    Rect tag = {at.x, at.y, ui_text_width(ui, text, style) + 8, style.size + 5};
    tag.x = fmaxf(fminf(tag.x, within.x + within.width - tag.width), within.x);
    tag.y = fmaxf(fminf(tag.y, within.y + within.height - tag.height), within.y);
    draw_rect(ui->list, tag, 3, color_faded(INK, role == TEXT_SMALL ? 0.7F : 1));
    ui_label(ui, rect_inset(tag, 3.5F, 0), text, style);
}

static void draw_number(Ui *ui, Rect within, Point at, double number) {
    char label[32];
    string_format(label, sizeof label, "%.8g", number + 0.0);
    draw_tag(ui, within, at, label, TEXT_SMALL);
}

// A light line beside a dark one shows on any scenery.
static void draw_rule(Ui *ui, Rect line, bool strong) {
    float pixel = 1 / ui->scale;
    Point side = line.width == 0 ? (Point){pixel, 0} : (Point){0, pixel};
    line = (Rect){roundf(line.x / pixel) * pixel, roundf(line.y / pixel) * pixel,
                  line.width + side.x, line.height + side.y};
    draw_rect(ui->list, line, 0, color_faded(COLOR_WHITE, strong ? 0.9F : 0.35F));
    draw_rect(ui->list, (Rect){line.x + side.x, line.y + side.y, line.width, line.height}, 0,
              color_faded(INK, strong ? 0.7F : 0.25F));
}

// Gives the side of a square, in the game's unit of length.
static double draw_grid(Studio *studio, Rect area) {
    const World *world = studio_world(studio);
    Ui *ui = &studio->ui;
    double scale = measure_scale(world->rules), scroll = scene_scroll(world, &studio->shot);
    Vector origin = measure_origin(
        world->rules, selection_body(&measuring_of(studio)->sampler.selection, world, 0));
    Vector first = studio_to_world(studio, (Point){area.x, area.y}),
           last = studio_to_world(studio, (Point){area.x + area.width, area.y + area.height});
    Box seen = {.left = first.x, .top = first.y, .right = last.x, .bottom = last.y};
    double step = axis_step((seen.bottom - seen.top) / scale, area.height / POINTS_TO_A_SQUARE);
    double side = step * scale, ground = origin.y, left = origin.x - scroll;
    double column = ceil((seen.left - left) / side), row = ceil((ground - seen.bottom) / side);
    for (int i = 0; i < MOST_GRID_LINES && left + (column + i) * side < seen.right; i++) {
        float x = studio_from_world(studio, (Vector){left + (column + i) * side, 0}).x;
        draw_rule(ui, (Rect){x, area.y, 0, area.height}, false);
        if (world->rules->has_origin && x > area.x + NUMBERS_ROOM)
            draw_number(ui, area, (Point){x, area.y}, (column + i) * step);
    }
    for (int i = 0; i < MOST_GRID_LINES && ground - (row + i) * side > seen.top; i++) {
        float y = studio_from_world(studio, (Vector){0, ground - (row + i) * side}).y;
        draw_rule(ui, (Rect){area.x, y, area.width, 0}, row + i == 0);
        draw_number(ui, area, (Point){area.x, y - 8}, (row + i) * step);
    }
    return step;
}

// The samples that are kept, up to the tick that is showing.
static size_t recent_samples(const Studio *studio, const Sample **first) {
    const Sampler *sampler = &measuring_of(studio)->sampler;
    const World *world = studio_world(studio);
    const Sample *now = sampler_sample(sampler, world->tick);
    const Sample *then =
        sampler_sample(sampler, world->tick - rules_ticks(world->rules, SAMPLED_SECONDS * 1000));
    *first = then ? then : sampler->samples.items;
    return now ? (size_t)(now - *first) + 1 : 0;
}

static Vector place_in(const Studio *studio, const Sample *sample, size_t body) {
    Vector at = sample->bodies[body].at;
    return (Vector){at.x - scene_scroll(studio_world(studio), &studio->shot), at.y};
}

static Tick ticks_to_a_dot(const Studio *studio) {
    double seconds = measuring_of(studio)->seconds > LONG_STEP_SECONDS ? 1 : DOT_SECONDS;
    return rules_ticks(studio_world(studio)->rules, seconds * 1000);
}

static bool has_dot(const Studio *studio, const Sample *sample) {
    return (sample->tick - studio_world(studio)->round_since) % ticks_to_a_dot(studio) == 0;
}

// White inside black shows on any scenery. The first body's is round and the second's square; the
// next two are the same, with the colours changed over.
static void draw_dot(Ui *ui, Point at, size_t index) {
    Rect dot = {at.x - 4, at.y - 4, 8, 8};
    float radius = index % 2 ? 0 : 4;
    draw_rect(ui->list, dot, radius, index < 2 ? COLOR_WHITE : INK);
    draw_outline(ui->list, dot, radius, 1.5F, index < 2 ? INK : COLOR_WHITE);
}

// None is drawn over the body itself.
static void draw_dots(Studio *studio, size_t index) {
    const World *world = studio_world(studio);
    const Body *body = selection_body(&measuring_of(studio)->sampler.selection, world, index);
    const Sample *samples;
    size_t count = recent_samples(studio, &samples);
    for (size_t i = 0; body && i < count; i++) {
        Vector at = place_in(studio, &samples[i], index);
        Point dot = studio_from_world(studio, at);
        if (!has_dot(studio, &samples[i]) || !rect_holds(studio->stage, dot) ||
            box_overlaps(body_box(body), box_around(at, (Vector){1, 1})))
            continue;
        draw_dot(&studio->ui, dot, index);
    }
}

// The path that the run before took, where the scene has axes to compare the two by.
static void draw_earlier_path(Studio *studio) {
    const Samples *earlier = &measuring_of(studio)->sampler.earlier;
    for (size_t i = 0; studio_world(studio)->rules->has_origin && i < earlier->count; i += 2) {
        Point dot = studio_from_world(studio, place_in(studio, &earlier->items[i], 0));
        if (rect_holds(studio->stage, dot))
            draw_circle(studio->ui.list, dot, 1.5F, EARLIER_COLOR);
    }
}

static void draw_ruler(Studio *studio, const Ruler *ruler, Rect area) {
    Ui *ui = &studio->ui;
    const Rules *rules = studio_world(studio)->rules;
    Point a = studio_from_world(studio, ruler->from.at),
          b = studio_from_world(studio, ruler->to.at);
    Point path[] = {a, {b.x, a.y}, b};
    draw_line(ui->list, path, COUNT_OF(path), 4.5F, INK);
    draw_line(ui->list, path, COUNT_OF(path), 2, ui->theme->changed);
    draw_circle(ui->list, a, 4, ui->theme->changed);
    draw_circle(ui->list, b, 4, ui->theme->changed);
    Vector span = vector_minus(ruler->to.at, ruler->from.at);
    const char *unit = quantity_unit(rules, QUANTITY_HEIGHT);
    double scale = measure_scale(rules), seconds = fabs(ruler->to.seconds - ruler->from.seconds);
    char text[3][96];
    string_format(text[0], sizeof *text,
                  span.y < 0 ? ui_phrase(ui, "%.3f %s up") : ui_phrase(ui, "%.3f %s down"),
                  fabs(span.y) / scale, unit);
    string_format(text[1], sizeof *text, ui_phrase(ui, "%.3f %s across"), fabs(span.x) / scale,
                  unit);
    string_format(text[2], sizeof *text, ui_phrase(ui, "in %.3f s"), seconds);
    float top = fminf(fmaxf((a.y + b.y) / 2 - 28, area.y), area.y + area.height - 57);
    for (size_t i = 0; i < (isnan(seconds) ? 2 : 3); i++)
        draw_tag(ui, area, (Point){b.x + 10, top + 19 * (float)i}, text[i], TEXT_STRONG);
}

static bool is_laid(const Studio *studio, const Ruler *ruler) {
    return ruler->laid && ruler->visits == session_status(studio->session)->visits;
}

static void overlay(Studio *studio, void *state, float point) {
    (void)point;
    if (!measuring_of(studio)->shows_grid)
        return;
    const World *world = studio_world(studio);
    Ui *ui = &studio->ui;
    Rect area = measuring_of(studio)->grid_fills_stage ? studio->stage : studio_game_points(studio);
    ui_restore_view(ui);
    ui_begin(ui, area);
    char scale[192];
    string_format(scale, sizeof scale, ui_phrase(ui, "squares of %g %s · a dot every %.3g s"),
                  draw_grid(studio, area), quantity_unit(world->rules, QUANTITY_HEIGHT),
                  (double)ticks_to_a_dot(studio) / world->rules->tick_rate);
    draw_earlier_path(studio);
    for (size_t i = 0; i < selection_body_count(&measuring_of(studio)->sampler.selection); i++)
        draw_dots(studio, i);
    float y = teaching_is_on(studio) ? area.y + area.height : area.y; // clear of the time controls
    draw_tag(ui, area, (Point){area.x + area.width, y}, scale, TEXT_SMALL);
    if (is_laid(studio, state))
        draw_ruler(studio, state, area);
    ui_end(ui);
}

// How strongly the ruler snaps to a sample. Samples are densest at the top of an arc, where a fall
// is measured from, so the top and the landing come first, and then the samples that have dots.
static float attraction(const Studio *studio, const Sample *sample, size_t body, bool is_last) {
    double speed = sample->bodies[body].values[QUANTITY_SPEED];
    if (speed == 0 || (!is_last && speed > 0 && sample[1].bodies[body].values[QUANTITY_SPEED] < 0))
        return SNAP_POINTS;
    return has_dot(studio, sample) ? SNAP_POINTS / 2.0F : 0;
}

static bool has_moved(const Sample *sample, size_t body) {
    Vector at = sample->bodies[body].at, was = sample[-1].bodies[body].at;
    return at.x != was.x || at.y != was.y;
}

// A fall ends part of the way through a tick, and the body then waits for that tick to end.
static double time_of_arrival(const Sample *sample, size_t body) {
    const double *now = sample->bodies[body].values, *was = sample[-1].bodies[body].values;
    double drop = was[QUANTITY_HEIGHT] - now[QUANTITY_HEIGHT], speed = -was[QUANTITY_SPEED];
    double landing = sqrt(speed * speed - 2 * was[QUANTITY_ACCELERATION] * drop);
    double arrival = sample[-1].seconds + 2 * drop / (speed + landing);
    bool landed = now[QUANTITY_SPEED] == 0 && speed > 0 && drop > 0;
    return landed && arrival < sample->seconds ? arrival : sample->seconds;
}

static RulerEnd end_under_pointer(const Studio *studio) {
    Point pointer = studio->ui.pointer;
    RulerEnd end = {studio_to_world(studio, pointer), NAN};
    const Sample *samples;
    size_t count = recent_samples(studio, &samples);
    float nearest = SNAP_POINTS;
    for (size_t body = 0; body < selection_body_count(&measuring_of(studio)->sampler.selection);
         body++)
        for (size_t i = 0; i < count; i++) {
            if (i > 0 && !has_moved(&samples[i], body))
                continue;
            Vector at = place_in(studio, &samples[i], body);
            Point dot = studio_from_world(studio, at);
            float distance = hypotf(dot.x - pointer.x, dot.y - pointer.y);
            float felt = distance - attraction(studio, &samples[i], body, i + 1 == count);
            if (distance < SNAP_POINTS && felt < nearest) {
                nearest = felt;
                end =
                    (RulerEnd){at, i > 0 ? time_of_arrival(&samples[i], body) : samples[i].seconds};
            }
        }
    return end;
}

static void lay_ruler(Studio *studio, void *state, Rect stage) {
    (void)stage;
    Ruler *ruler = state;
    Ui *ui = &studio->ui;
    const SessionStatus *status = session_status(studio->session);
    if (!measuring_of(studio)->shows_grid || !status->paused)
        return;
    bool begins = ui_pressed(ui, studio_game_points(studio));
    if (!ui_dragged(ui, studio_game_points(studio), "ruler"))
        return;
    ruler->to = end_under_pointer(studio);
    ruler->from = begins ? ruler->to : ruler->from;
    ruler->laid = !begins;
    ruler->visits = status->visits;
}

static bool shows_grid(Studio *studio, void *state) {
    (void)state;
    return measuring_of(studio)->shows_grid;
}

static void toggle(Studio *studio, void *state) {
    measuring_of(studio)->shows_grid = !shows_grid(studio, state);
}

static void panel(Studio *studio, void *state) {
    (void)state;
    Ui *ui = &studio->ui;
    ui_section(ui, "Grid and ruler", NULL);
    ui_toggle(ui, ui_row(ui, UI_ROW - 6), "Grid", &measuring_of(studio)->shows_grid);
    ui_paragraph(
        ui,
        ui_phrase(
            ui, "While paused, drag over the game to measure. Along a body's path the ruler gives "
                "the time too."),
        ui_style(ui, TEXT_SMALL));
}

static const ToolKey KEYS[] = {{"f4", "Grid and ruler", toggle, ICON_GRID, .lit = shows_grid}, {0}};

const Tool tool_grid = {
    .order = 52, // after every card in front of the game, which must come before the ruler
    .state_size = sizeof(Ruler),
    .keys = KEYS,
    .overlay = overlay,
    .front = lay_ruler,
    .tab = MEASURE_TAB,
    .panel = panel,
};
