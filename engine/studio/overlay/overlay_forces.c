// A free-body diagram: a labelled arrow for a body's velocity and for each force on it. A run keeps
// one scale throughout, so an arrow that grows is a force that grows.
#include "sim/body/force.h"
#include "sim/body/measure.h"
#include "studio/overlay/overlays.h"

enum { LONGEST = 78, SHORTEST = 10, BESIDE = 9, FORESEEN_TICKS = 300, MOST = MAX_FORCES + 4 };

// Of the peak. Anything greater has an arrow that can be seen.
#define NEGLIGIBLE 0.002
#define WEIGHT_COLOR 0xFFD24DFFU
#define FORCE_COLOR 0xFF9AD5FFU

typedef struct {
    double speed, force;
} Peaks;

typedef struct {
    Studio *studio;
    Point centre;
    float point;
    Box view;
    Box labels[MOST];
    size_t label_count;
    bool upright;   // the body moves straight up and down, so its arrows would hide one another
    float lanes[2]; // how many point up, and down
} Diagram;

void overlay_arrow(DrawList *list, Point from, Vector along, double length, float point,
                   Color color) {
    Point to = {from.x + (float)clamp(along.x * length, -1e4, 1e4),
                from.y + (float)clamp(along.y * length, -1e4, 1e4)};
    if (hypotf(to.x - from.x, to.y - from.y) < 3 * point)
        return;
    draw_arrow(list, (Point){from.x + point, from.y + point}, (Point){to.x + point, to.y + point},
               3 * point, 10 * point, OVERLAY_EDGE);
    draw_arrow(list, from, to, 2.5F * point, 10 * point, color);
}

static Peaks peaks_with(Peaks peaks, const Rules *rules, const Body *body) {
    FreeBody all = forces_on(rules, body);
    peaks.speed = greater(peaks.speed, hypot(body->vx, body->vy));
    peaks.force = greater(peaks.force, hypot(all.weight.x, all.weight.y));
    for (size_t i = 0; i < MAX_FORCES; i++)
        peaks.force = greater(peaks.force, hypot(all.each[i].x, all.each[i].y));
    return peaks;
}

// The most that it has now, or would have in free flight from where it was declared.
static Peaks peaks_of(const Rules *rules, const Body *body) {
    Body flier = rules->kinds.items[body->kind].declared;
    Peaks peaks = peaks_with(peaks_with((Peaks){0}, rules, body), rules, &flier);
    for (int i = 0; i < FORESEEN_TICKS && forces_advance(rules, &flier) && flier.y <= flier.floor;
         i++)
        peaks = peaks_with(peaks, rules, &flier);
    return peaks;
}

static Box kept_in_view(Box view, Vector centre, Vector half) {
    return box_around((Vector){clamp(centre.x, view.left + half.x, view.right - half.x),
                               clamp(centre.y, view.top + half.y, view.bottom - half.y)},
                      half);
}

static bool is_taken(const Diagram *diagram, Box box) {
    for (size_t i = 0; i < diagram->label_count; i++)
        if (box_overlaps(diagram->labels[i], box))
            return true;
    return false;
}

// The nearest free place, above or below the one that is wanted.
static Box place_label(Diagram *diagram, Vector wanted, Vector half) {
    Box box = kept_in_view(diagram->view, wanted, half);
    for (int i = 1; i < 4 * MOST && is_taken(diagram, box); i++) {
        double shift = (i % 2 ? 0.5 : -0.5) * i * half.y;
        box = kept_in_view(diagram->view, (Vector){wanted.x, wanted.y + shift}, half);
    }
    return diagram->labels[diagram->label_count++] = box;
}

static void draw_label(Diagram *diagram, Point tip, float side, const char *text, Color color) {
    Ui *ui = &diagram->studio->ui;
    TextStyle style = ui_tinted(ui, TEXT_SMALL, color);
    float point = diagram->point;
    Vector half = {(ui_text_width(ui, text, style) / 2 + 4) * point, (style.size / 2 + 3) * point};
    Box box = place_label(diagram, (Vector){tip.x + side * (half.x + 8 * point), tip.y}, half);
    Rect tag = {(float)box.left, (float)box.top, 2 * (float)half.x, 2 * (float)half.y};
    style.size *= point;
    style.align = ALIGN_CENTRE;
    draw_rect(ui->list, tag, 3 * point, OVERLAY_EDGE);
    draw_text(ui->list, text, strlen(text), rect_centre(tag), style);
}

typedef struct {
    const char *name, *unit;
    Vector along;
    double peak;    // the size that is drawn longest
    double to_unit; // multiplies a size
    Color color;
    bool is_velocity;
} Arrow;

static void draw_labelled(Diagram *diagram, Arrow arrow) {
    double size = hypot(arrow.along.x, arrow.along.y);
    if (size <= arrow.peak * NEGLIGIBLE)
        return;
    double length =
        greater(LONGEST * size / greater(arrow.peak, size), SHORTEST) * diagram->point / size;
    Point from = diagram->centre;
    if (diagram->upright)
        from.x += diagram->point * BESIDE *
                  (arrow.is_velocity ? -3 : diagram->lanes[arrow.along.y > 0]++);
    Point tip = {from.x + (float)(arrow.along.x * length),
                 from.y + (float)(arrow.along.y * length)};
    overlay_arrow(diagram->studio->ui.list, from, arrow.along, length, diagram->point, arrow.color);
    char text[sizeof(Name) + 48];
    size *= arrow.to_unit;
    string_format(text, sizeof text, "%s %.*f %s", ui_phrase(&diagram->studio->ui, arrow.name),
                  (size < 100) + (size < 1) + (size < 0.1), size, arrow.unit);
    bool on_left = diagram->upright ? arrow.is_velocity : arrow.along.x < 0;
    draw_label(diagram, tip, on_left ? -1 : 1, text, arrow.color);
}

static void draw_forces(Diagram *diagram, const Rules *rules, const Body *body, double peak) {
    const BodyKind *kind = &rules->kinds.items[body->kind];
    FreeBody all = forces_on(rules, body);
    Arrow arrow = {"weight",
                   rules->pixels_per_metre > 0 ? "N" : "kg px/s²",
                   all.weight,
                   peak,
                   rules->tick_rate * rules->tick_rate / measure_scale(rules),
                   .color = WEIGHT_COLOR};
    draw_labelled(diagram, arrow);
    arrow.color = FORCE_COLOR;
    for (size_t i = 0; i <= kind->forces.count; i++) {
        arrow.name = i < kind->forces.count ? kind->forces.items[i].name.text : "ground";
        arrow.along = i < kind->forces.count ? all.each[i] : all.support;
        draw_labelled(diagram, arrow);
    }
}

void overlay_forces(Studio *studio, const Body *body, Box view, float point) {
    const Rules *rules = studio_world(studio)->rules;
    Peaks peaks = peaks_of(rules, body);
    Diagram diagram = {studio, scene_body_position(body, &studio->shot), point, view,
                       .upright = body->vx == 0 && rules->kinds.items[body->kind].declared.vx == 0};
    diagram.labels[diagram.label_count++] = body_box(body);
    draw_forces(&diagram, rules, body, peaks.force);
    draw_labelled(&diagram, (Arrow){"velocity",
                                    quantity_unit(rules, QUANTITY_SPEED),
                                    {body->vx, body->vy},
                                    peaks.speed,
                                    rules->tick_rate / measure_scale(rules),
                                    SPEED_COLOR,
                                    true});
}
