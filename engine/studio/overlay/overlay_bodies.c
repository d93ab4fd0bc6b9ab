// Hit boxes, arrows and the strobe trail. They read the numbers that collision reads, and follow
// what is drawn between two ticks.
#include "base/maths.h"
#include "studio/overlay/overlays.h"

enum { MOST_ARROWS = 200, MOST_DIAGRAMS = 4, TRAIL_FLASHES = 30, FLASHES_A_SECOND = 15 };

// An arrow reaches as far as its speed, or its acceleration, would take the body in this time.
#define SPEED_SECONDS 0.15
#define ACCELERATION_SECONDS 0.25

#define PLAYER_COLOR 0x3DF2FFFFU
#define BODY_COLOR 0xFF7AF0FFU
#define SOLID_COLOR 0xFFE14DFFU
#define ACCELERATION_COLOR 0xFF9A3DFFU

static Box in_view(const Studio *studio) {
    return scene_part_in_view(scene_world_view(studio_world(studio), &studio->shot));
}

// The bright line lies just inside the box, so two lines that touch are boxes that touch.
static void outline(Studio *studio, Box box, bool round, float point, Color color) {
    Rect area = {(float)box.left, (float)box.top, (float)(box.right - box.left),
                 (float)(box.bottom - box.top)};
    if (area.width <= 0 || area.height <= 0)
        return;
    float radius = round ? fminf(area.width, area.height) / 2 : 0;
    draw_outline(studio->ui.list, rect_inset(area, -point, -point), round ? radius + point : 0,
                 4 * point, OVERLAY_EDGE);
    draw_outline(studio->ui.list, area, radius, 2 * point, color);
}

static void pipe_boxes(Studio *studio, Box view, float point) {
    const World *world = studio_world(studio);
    double to_go = 1 - studio->shot.between, margin = 4 * point;
    for (size_t i = 0; i < world->pipes.all.count; i++) {
        Pipe pipe = world->pipes.all.items[i];
        pipe.x = lerp(pipe.x, pipe.was_x, to_go);
        pipe.gap_y = lerp(pipe.gap_y, pipe.was_gap_y, to_go);
        Box upper = pipe_upper_box(&pipe), lower = pipe_lower_box(&pipe);
        upper.top = view.top - margin;
        lower.bottom = view.bottom + margin;
        if (pipe.solid && pipe.x < view.right) {
            outline(studio, upper, false, point, SOLID_COLOR);
            outline(studio, lower, false, point, SOLID_COLOR);
        }
    }
}

static bool is_buried(const Map *map, size_t column, size_t row) {
    return column > 0 && row > 0 && column + 1 < map->columns &&
           map_solidity(map, column - 1, row) == SOLID_ALL_ROUND &&
           map_solidity(map, column + 1, row) == SOLID_ALL_ROUND &&
           map_solidity(map, column, row - 1) == SOLID_ALL_ROUND &&
           (row + 1 == map->rows || map_solidity(map, column, row + 1) == SOLID_ALL_ROUND);
}

static void tile_boxes(Studio *studio, const Map *map, Box view, float point) {
    CellRange columns = map_columns(map, view.left, view.right);
    CellRange rows = map_rows(map, view.top, view.bottom);
    for (size_t row = rows.first; row < rows.end; row++) {
        for (size_t column = columns.first; column < columns.end; column++) {
            Solidity solid = map_solidity(map, column, row);
            Box cell = map_cell(map, column, row);
            if (solid == SOLID_ON_TOP)
                cell.bottom = cell.top + 2 * point;
            if (solid != SOLID_NOT && !is_buried(map, column, row))
                outline(studio, cell, false, point / 2, SOLID_COLOR);
        }
    }
}

static void shaped_box(Studio *studio, const Body *body, Point at, float point, Color color) {
    Vector reach = body_reach(body);
    if (!body->rigid || body->shape == SHAPE_CIRCLE) {
        outline(studio, box_around((Vector){at.x, at.y}, reach), body->shape == SHAPE_CIRCLE, point,
                color);
        return;
    }
    static const Point CORNERS[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    Point corners[COUNT_OF(CORNERS)];
    for (size_t i = 0; i < COUNT_OF(CORNERS); i++) {
        Vector arm = {CORNERS[i].x * reach.x, CORNERS[i].y * reach.y};
        corners[i] = (Point){at.x + (float)(arm.x * cos(body->angle) - arm.y * sin(body->angle)),
                             at.y + (float)(arm.x * sin(body->angle) + arm.y * cos(body->angle))};
    }
    if (!body->polygon) // a polygon or a stroke is its own picture
        draw_line(studio->ui.list, corners, COUNT_OF(corners), 2 * point, color);
}

void overlay_boxes(Studio *studio, float point) {
    const World *world = studio_world(studio);
    Box view = in_view(studio);
    pipe_boxes(studio, view, point);
    if (layout_map(world))
        tile_boxes(studio, layout_map(world), view, point);
    for (size_t i = 0; i < world->bodies.all.count; i++) {
        const Body *body = &world->bodies.all.items[i];
        if (!body->removed && box_overlaps(body_box(body), view))
            shaped_box(studio, body, scene_body_position(body, &studio->shot), point,
                       body->player ? PLAYER_COLOR : BODY_COLOR);
    }
}

// Against the course, so that the arrow of a bird that flies through pipes lies along its trail.
static Vector velocity_of(const World *world, const Body *body) {
    return (Vector){body->vx + (1 - body->scrolls) * pipes_speed(world), body->vy};
}

static Vector acceleration_of(const Body *body) {
    double pull = body->gravity * body->gravity_scale;
    bool resting = body->on_floor && body->vy == 0;
    bool at_limit = body->vy * (pull < 0 ? -1 : 1) >= body->max_fall;
    return (Vector){body->ax, resting || at_limit ? 0 : pull};
}

void overlay_arrows(Studio *studio, float point) {
    const World *world = studio_world(studio);
    Box view = in_view(studio);
    double rate = world->rules->tick_rate, ticks = ACCELERATION_SECONDS * rate;
    size_t drawn = 0, diagrams = 0;
    for (size_t i = 0; i < world->bodies.all.count && drawn < MOST_ARROWS; i++) {
        const Body *body = &world->bodies.all.items[i];
        if (body->removed || body->frozen || !box_overlaps(body_box(body), view))
            continue;
        if ((body->forced || world->rules->has_origin) && diagrams++ < MOST_DIAGRAMS) {
            overlay_forces(studio, body, view, point);
            continue;
        }
        Point at = scene_body_position(body, &studio->shot);
        overlay_arrow(studio->ui.list, at, acceleration_of(body), ticks * ticks / 2, point,
                      ACCELERATION_COLOR);
        overlay_arrow(studio->ui.list, at, velocity_of(world, body), SPEED_SECONDS * rate, point,
                      SPEED_COLOR);
        drawn++;
    }
}

static Tick flash_period(const World *world) {
    return (Tick)greater(round(world->rules->tick_rate / FLASHES_A_SECOND), 1);
}

void strobe_flash(Strobe *strobe, const World *world) {
    enum { MOST_LOOKED_AT = 64 };
    Tick period = flash_period(world);
    if (world->tick % period != 0)
        return;
    Flash *flash = &strobe->flashes[world->tick / period % STROBE_FLASHES];
    *flash = (Flash){.tick = world->tick, .round = world->round};
    for (size_t i = 0; i < world->bodies.all.count && i < MOST_LOOKED_AT; i++) {
        const Body *body = &world->bodies.all.items[i];
        Vector speed = velocity_of(world, body);
        if (flash->count == STROBE_BODIES || body->scrolls == 1 || !body->visible ||
            (speed.x == 0 && speed.y == 0) || body->frozen)
            continue;
        flash->positions[flash->count++] = (Vector){body->x + world->pipes.scroll, body->y};
    }
}

void strobe_draw(const Strobe *strobe, Studio *studio, float point) {
    const World *world = studio_world(studio);
    Tick period = flash_period(world), newest = world->tick / period;
    double scroll = scene_scroll(world, &studio->shot);
    for (Tick age = TRAIL_FLASHES - 1; age >= 0; age--) {
        const Flash *flash = &strobe->flashes[(newest - age + STROBE_FLASHES) % STROBE_FLASHES];
        if (flash->tick != (newest - age) * period || flash->round != world->round)
            continue;
        float strength = 1 - 0.7F * (float)age / TRAIL_FLASHES;
        for (size_t i = 0; i < flash->count; i++) {
            Point at = {(float)(flash->positions[i].x - scroll), (float)flash->positions[i].y};
            draw_circle(studio->ui.list, at, 4 * point, color_faded(OVERLAY_EDGE, strength));
            draw_circle(studio->ui.list, at, 3 * point, color_faded(COLOR_WHITE, strength));
        }
    }
}
