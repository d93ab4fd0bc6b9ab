// Questions about all that is solid: the map's tiles and the solid bodies.
#include "sim/body/motion.h"

#include <math.h>

// Even a point must have some size, or it would slip between two tiles.
#define LEAST_REACH 1e-3

typedef struct {
    Vector from, move;
    Hull hull;
    Vector reach;
    Stop *stop;
} Sweep;

static Hull with_some_size(Hull hull) {
    double least = LEAST_REACH - hull.radius;
    return (Hull){{greater(hull.half.x, least), greater(hull.half.y, least)}, hull.radius};
}

static Vector reach_of(Hull hull) {
    return (Vector){hull.half.x + hull.radius, hull.half.y + hull.radius};
}

Obstacle solid_obstacle(const Body *solid, Vector centre, Hull mover) {
    Hull hull = body_hull(solid);
    return obstacle_for(box_around(centre, hull.half), hull.radius, with_some_size(mover));
}

static void try_obstacle(const Sweep *sweep, Obstacle obstacle, Solidity solidity, BodyId id) {
    Impact impact;
    if (obstacle_sweep(&obstacle, lanes_of(sweep->from), lanes_of(sweep->move), &impact) &&
        (solidity == SOLID_ALL_ROUND || impact.normal.y == -1) &&
        impact_precedes(&impact, &sweep->stop->impact))
        *sweep->stop = (Stop){impact, id};
}

// Counts through a range in the direction of a move.
static size_t nth_in(CellRange range, size_t n, double move) {
    return move < 0 ? range.end - 1 - n : range.first + n;
}

// The shares of a move at which something of that reach comes to a span, and has left it.
static Vector span_crossed(double low, double high, double from, double move, double reach) {
    if (move == 0)
        return (Vector){0, 1};
    double a = (low - reach - from) / move, b = (high + reach - from) / move;
    return (Vector){clamp(lesser(a, b), 0, 1), clamp(greater(a, b), 0, 1)};
}

// Tries only the tiles that the path crosses. False once the rows are past the first impact.
static bool sweep_row(const Sweep *sweep, const Map *map, size_t row) {
    Box cell = map_cell(map, 0, row);
    Vector during =
        span_crossed(cell.top, cell.bottom, sweep->from.y, sweep->move.y, sweep->reach.y + SKIN);
    if (during.x > sweep->stop->impact.when)
        return false;
    Box crossed = box_along(vector_along(sweep->from, sweep->move, during.x),
                            vector_along(sweep->from, sweep->move, during.y), sweep->reach);
    CellRange columns = map_columns(map, crossed.left, crossed.right);
    guard_spend(8 + (columns.end - columns.first) * map->layers.count);
    for (size_t i = 0; columns.first + i < columns.end; i++) {
        size_t column = nth_in(columns, i, sweep->move.x);
        Solidity solidity = map_solidity(map, column, row);
        if (solidity != SOLID_NOT)
            try_obstacle(sweep, obstacle_for(map_cell(map, column, row), 0, sweep->hull), solidity,
                         0);
    }
    return true;
}

void solids_sweep(const Solids *solids, Vector from, Vector move, Stop *stop) {
    const World *world = solids->world;
    Hull hull = with_some_size(solids->hull);
    Sweep sweep = {from, move, hull, reach_of(hull), stop};
    guard_spend(4 * solids->near_count);
    for (size_t i = 0; i < solids->near_count; i++) {
        const Body *solid = &world->bodies.all.items[key_item(solids->near[i])];
        try_obstacle(&sweep, solid_obstacle(solid, body_position(solid), hull),
                     body_kind(world, solid)->solid, solid->id);
    }
    if (!solids->map)
        return;
    Box crossed = box_along(from, vector_along(from, move, 1), sweep.reach);
    CellRange rows = map_rows(solids->map, crossed.top, crossed.bottom);
    for (size_t i = 0; rows.first + i < rows.end; i++)
        if (!sweep_row(&sweep, solids->map, nth_in(rows, i, move.y)))
            return;
}

// Looks from the side that `way` points to, so that what it finds is the furthest that way.
static bool tile_holding(const Solids *solids, Vector point, Vector way, Obstacle *found) {
    const Map *map = solids->map;
    Hull hull = with_some_size(solids->hull);
    Box box = box_around(point, reach_of(hull));
    CellRange rows = map_rows(map, box.top, box.bottom);
    CellRange columns = map_columns(map, box.left, box.right);
    guard_spend((rows.end - rows.first) * (columns.end - columns.first));
    for (size_t down = 0; rows.first + down < rows.end; down++)
        for (size_t across = 0; columns.first + across < columns.end; across++) {
            size_t column = nth_in(columns, across, -way.x), row = nth_in(rows, down, -way.y);
            if (map_solidity(map, column, row) != SOLID_ALL_ROUND)
                continue;
            *found = obstacle_for(map_cell(map, column, row), 0, hull);
            if (obstacle_holds(found, lanes_of(point)))
                return true;
        }
    return false;
}

typedef struct {
    const Solids *solids;
    Vector point;
    Obstacle *found;
} Enquiry;

static bool body_holding(void *context, size_t index) {
    const Enquiry *enquiry = context;
    const World *world = enquiry->solids->world;
    const Body *solid = &world->bodies.all.items[index];
    *enquiry->found = solid_obstacle(solid, body_position(solid), enquiry->solids->hull);
    return body_kind(world, solid)->solid == SOLID_ALL_ROUND &&
           obstacle_holds(enquiry->found, lanes_of(enquiry->point));
}

static bool is_inside(const Solids *solids, Vector point) {
    Obstacle obstacle;
    for (size_t i = 0; i < solids->near_count; i++)
        if (body_holding(&(Enquiry){solids, point, &obstacle}, key_item(solids->near[i])))
            return true;
    return solids->map && tile_holding(solids, point, (Vector){0, 0}, &obstacle);
}

// The way out may be long, so this looks beyond the bodies that are nearby.
static bool any_holding(const Solids *solids, Vector point, Vector way, Obstacle *found) {
    const World *world = solids->world;
    if (solids->map && tile_holding(solids, point, way, found))
        return true;
    Box box = box_around(point, reach_of(with_some_size(solids->hull)));
    ZoneQuery query = {zone_of(box), body_holding, &(Enquiry){solids, point, found}, 0};
    return world->rules->layout.has_solid_kinds &&
           broad_find(&world->bodies.blocking, SOLIDS, &query);
}

static double distance_along(Vector way, Vector from, Vector to) {
    return vector_dot(vector_minus(to, from), way);
}

// Gives up once it has gone further than `limit`.
static Vector clear_along(const Solids *solids, Vector from, Vector way, double limit) {
    Vector at = from;
    Obstacle obstacle;
    while (distance_along(way, from, at) < limit && any_holding(solids, at, way, &obstacle)) {
        guard_spend(30);
        Box bounds = obstacle_bounds(&obstacle);
        Vector past = {way.x == 0 ? at.x : (way.x < 0 ? bounds.left : bounds.right),
                       way.y == 0 ? at.y : (way.y < 0 ? bounds.top : bounds.bottom)};
        if (distance_along(way, at, past) <= 0) // so far out that rounding hides the edge
            break;
        at = past;
    }
    return at;
}

// Off the side or the bottom of the map, or past a limit, a body would be lost.
static bool is_lost(const Solids *solids, const Body *body, Vector from, Vector at) {
    Box room = {body->left_wall, body->ceiling, body->right_wall, body->floor};
    if (solids->map) {
        Box map = map_bounds(solids->map);
        room.left = greater(room.left, lesser(map.left, from.x));
        room.right = lesser(room.right, greater(map.right, from.x));
        room.bottom = lesser(room.bottom, greater(map.bottom, from.y));
    }
    return at.x < room.left || at.x > room.right || at.y < room.top || at.y > room.bottom;
}

Vector solids_way_out(const Solids *solids, const Body *body, Vector from) {
    static const Vector WAYS[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    if (!is_inside(solids, from))
        return from;
    Vector best = clear_along(solids, from, WAYS[0], INFINITY);
    bool over_the_top = solids->map && best.y < solids->map->y && from.y > solids->map->y;
    double least = over_the_top || is_lost(solids, body, from, best) ? INFINITY : from.y - best.y;
    for (size_t i = 1; i < COUNT_OF(WAYS); i++) {
        Vector at = clear_along(solids, from, WAYS[i], least);
        double distance = distance_along(WAYS[i], from, at);
        if (distance < least && !is_lost(solids, body, from, at)) {
            least = distance;
            best = at;
        }
    }
    return best;
}
