#include "lab/chart/chart_reach.h"

#include "lab/chart/chart_trial.h"

enum { PAGE_WIDTH = 960, TALLEST_MAP = 560, MOST_MAPS = 40, TITLE = 22, SPACE = 18, HEADING = 76 };
enum { MOST_ROWS = 400 };

#define REACHED ((Color)0x1B9E55FF)
#define MISSING ((Color)0xE0362CFF)
#define WAITING ((Color)0xF2A33CFF)
#define TROUBLE ((Color)0x8E44D0FF)

static const Map *map_at(const World *world, size_t map) {
    const Layout *layout = &world->rules->layout;
    return map < layout->maps.count ? &layout->maps.items[map] : NULL;
}

Point level_point(const LevelFrame *frame, Vector at) {
    return (Point){frame->origin.x + (float)at.x * frame->scale,
                   frame->origin.y + (float)at.y * frame->scale};
}

// Edges lie on a grid that floats add up exactly, so that neighbours leave no seam.
static Rect level_rect(const LevelFrame *frame, Box box) {
    Point from = level_point(frame, (Vector){box.left, box.top}),
          to = level_point(frame, (Vector){box.right, box.bottom});
    float x = roundf(from.x * 4) / 4, y = roundf(from.y * 4) / 4;
    return (Rect){x, y, roundf(to.x * 4) / 4 - x, roundf(to.y * 4) / 4 - y};
}

static Box box_of(Rect area) {
    return (Box){area.x, area.y, area.x + area.width, area.y + area.height};
}

Box level_bounds(const World *world, size_t map, const Reach *reach) {
    Box box = map_at(world, map) ? map_bounds(map_at(world, map))
                                 : (Box){0, 0, world->rules->width, world->rules->height};
    for (size_t i = 0; reach && i < reach->patches.count; i++)
        if (reach->patches.items[i].map == map)
            box = box_union(box, box_of(reach->patches.items[i].area));
    return box;
}

LevelFrame level_fit(size_t map, Box bounds, Rect area) {
    float width = (float)(bounds.right - bounds.left), height = (float)(bounds.bottom - bounds.top);
    float scale = fminf(area.width / width, area.height / height);
    Rect inner = rect_centred(area, width * scale, height * scale);
    return (LevelFrame){
        map, {inner.x - (float)bounds.left * scale, inner.y - (float)bounds.top * scale}, scale, 1};
}

// A huge map is sampled, `stride` tiles at a time.
static void draw_solid_row(DrawList *list, const LevelFrame *frame, const Map *map, size_t row,
                           size_t playing, Color color) {
    for (size_t column = 0; column < map->columns; column += playing) {
        Solidity solid = map_solidity(map, column, row);
        Box box = map_cell(map, column, row);
        while (column + playing < map->columns && map_solidity(map, column + playing, row) == solid)
            column += playing;
        box.right = map_cell(map, column + playing, row).left;
        box.bottom =
            box.top + map->tile_height * (double)playing * (solid == SOLID_ON_TOP ? 0.35 : 1);
        if (solid != SOLID_NOT)
            draw_rect(list, level_rect(frame, box), 0, color);
    }
}

void chart_solids(DrawList *list, const LevelFrame *frame, const World *world, Color color) {
    const Map *map = map_at(world, frame->map);
    size_t playing =
        map ? (map->rows > map->columns ? map->rows : map->columns) / MOST_ROWS + 1 : 1;
    for (size_t row = 0; map && row < map->rows; row += playing)
        draw_solid_row(list, frame, map, row, playing, color);
    for (size_t i = 0; world->map == frame->map && i < world->bodies.all.count; i++) {
        const Body *body = &world->bodies.all.items[i];
        if (world->rules->kinds.items[body->kind].solid != SOLID_NOT && body->collides)
            draw_rect(list, level_rect(frame, body_box(body)), 0, color);
    }
}

void chart_patches(DrawList *list, const LevelFrame *frame, const Reach *reach, Color color) {
    for (size_t i = 0; i < reach->patches.count; i++)
        if (reach->patches.items[i].map == frame->map)
            draw_rect(list, level_rect(frame, box_of(reach->patches.items[i].area)), 0, color);
}

// The line breaks where the player is moved rather than moves.
void chart_path(DrawList *list, const LevelFrame *frame, const PlayerSamples *samples,
                Color color) {
    ARRAY(Point) line = {0};
    for (size_t i = 0; i < samples->count; i++) {
        const PlayerSample *sample = &samples->items[i],
                           *next = i + 1 < samples->count ? sample + 1 : NULL;
        if (sample->location.map == frame->map)
            *ARRAY_PUSH(&line) = level_point(frame, sample->location.at);
        if (next && next->scene == sample->scene &&
            fabs(next->location.at.x - sample->location.at.x) <
                fabs(next->speed.x) + fabs(sample->speed.x) + 12)
            continue;
        if (line.count > 1)
            draw_line(list, line.items, line.count, 1.5F * frame->point, color);
        line.count = 0;
    }
    ARRAY_FREE(&line);
}

Name jump_label(const Jump *jump) {
    return name_of(path_format("%s%.0f ms of slack, fails %.0f%%", jump->open_ended ? "over " : "",
                               jump->slack_ms,
                               100 * jump_risk(jump, SKILLS[SKILL_AVERAGE].error_ms))
                       .text);
}

bool finding_is_marked(const Finding *finding, size_t map) {
    return finding->location.map == map && finding->kind != OBSERVED_STATE &&
           finding->kind != OBSERVED_MAP && finding->kind != OBSERVED_GOAL;
}

void chart_mark(DrawList *list, const LevelFrame *frame, const Finding *finding, bool searching) {
    Point at = level_point(frame, finding->location.at);
    bool thing = finding->kind == OBSERVED_THING;
    float radius = (thing && finding->reached ? 4.5F : 7) * frame->point;
    if (!finding->reached && searching) {
        draw_outline(list, (Rect){at.x - radius, at.y - radius, 2 * radius, 2 * radius}, radius,
                     2 * frame->point, WAITING);
        return;
    }
    draw_circle(list, at, radius + 1.25F * frame->point, COLOR_WHITE);
    draw_circle(list, at, radius, !thing ? TROUBLE : finding->reached ? REACHED : MISSING);
    if (thing)
        draw_icon(list, finding->reached ? ICON_CHECK : ICON_CLOSE, at, 1.7F * radius, COLOR_WHITE);
    else
        draw_text(list, "!", 1, at,
                  (TextStyle){1.7F * radius, FACE_BOLD, ALIGN_CENTRE, .color = COLOR_WHITE});
}

// The page. Maps share a scale where they can, and fill rows from the left.

static size_t maps_on_page(const World *world) {
    return (size_t)clamp((double)world->rules->layout.maps.count, 1, MOST_MAPS);
}

static float lay_out(const World *world, const Reach *reach, Rect areas[MOST_MAPS]) {
    double width = PAGE_WIDTH - 40, common = 2;
    for (size_t map = 0; map < maps_on_page(world); map++) {
        Box box = level_bounds(world, map, reach);
        common = lesser(common, greater(width / (box.right - box.left), 0.4));
    }
    float x = 0, y = 0, bottom = 0;
    for (size_t map = 0; map < maps_on_page(world); map++) {
        Box box = level_bounds(world, map, reach);
        double scale = lesser(
            common, lesser(width / (box.right - box.left), TALLEST_MAP / (box.bottom - box.top)));
        Point size = {(float)((box.right - box.left) * scale),
                      (float)((box.bottom - box.top) * scale)};
        if (x + size.x > width + 1) {
            x = 0;
            y = bottom + SPACE;
        }
        areas[map] = (Rect){x, y + TITLE, size.x, size.y};
        x += size.x + SPACE;
        bottom = fmaxf(bottom, y + TITLE + size.y);
    }
    return bottom;
}

Point chart_reach_size(const World *world, const Reach *reach) {
    Rect areas[MOST_MAPS];
    return (Point){PAGE_WIDTH, ceilf(lay_out(world, reach, areas)) + HEADING + 28};
}

static void draw_key(Ui *ui, Rect row) {
    static const Finding KEY[] = {
        {OBSERVED_THING, .name = {"reached"}, .reached = true},
        {OBSERVED_THING, .name = {"not found"}},
        {OBSERVED_LEAK, .name = {"an error, a way out of the world, or a place to get stuck"},
         .reached = true}};
    TextStyle style = ui_style(ui, TEXT_MUTED);
    for (const Finding *entry = KEY; entry < KEY + COUNT_OF(KEY); entry++) {
        chart_mark(ui->list, &(LevelFrame){0, rect_centre(cut_left(&row, 22)), 1, 1}, entry, false);
        ui_label_left(ui, &row, entry->name.text, style, SPACE);
    }
}

static void draw_level(Ui *ui, Rect area, const LevelFrame *frame, const World *world,
                       const Reach *reach, const Route *route) {
    const char *name = reach_map_name(reach, frame->map);
    ui_label(ui, (Rect){area.x, area.y - TITLE, area.width, TITLE}, name ? name : "",
             ui_style(ui, TEXT_STRONG));
    draw_rect(ui->list, area, 0, ui->theme->control);
    chart_patches(ui->list, frame, reach, 0xA8D8F5FF);
    chart_solids(ui->list, frame, world, ui->theme->muted);
    if (route)
        chart_path(ui->list, frame, route_samples(route), theme_series(ui->theme, 0));
    for (size_t i = 0; i < reach->findings.count; i++)
        if (finding_is_marked(&reach->findings.items[i], frame->map))
            chart_mark(ui->list, frame, &reach->findings.items[i], false);
}

void chart_reach(Ui *ui, Rect area, const char *heading, const World *world, const Reach *reach,
                 const Route *route) {
    Rect top = cut_top(&area, HEADING), areas[MOST_MAPS] = {0};
    chart_heading(ui, &top, heading, NULL);
    draw_key(ui, cut_top(&top, UI_ROW));
    lay_out(world, reach, areas);
    for (size_t map = 0; map < maps_on_page(world); map++) {
        Rect place = {area.x + areas[map].x, area.y + areas[map].y, areas[map].width,
                      areas[map].height};
        LevelFrame frame = level_fit(map, level_bounds(world, map, reach), place);
        draw_level(ui, place, &frame, world, reach, route);
    }
}
