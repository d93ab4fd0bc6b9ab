#include "sim/collide/swept.h"

#include "base/maths.h"

#include <math.h>

#define ROUNDING 1e-9

// When a point is between two edges, as shares of its move.
typedef struct {
    double enters, leaves;
    double edge; // the one that it comes in by
} Crossing;

static Vector nearest_in(Box box, Vector point) {
    return (Vector){clamp(point.x, box.left, box.right), clamp(point.y, box.top, box.bottom)};
}

bool obstacle_holds(const Obstacle *obstacle, Vector point) {
    Box bounds = obstacle_bounds(obstacle);
    double depth = lesser(lesser(point.x - bounds.left, bounds.right - point.x),
                          lesser(point.y - bounds.top, bounds.bottom - point.y));
    if (obstacle->radius <= SKIN)
        return depth > SKIN;
    Vector away = vector_minus(point, nearest_in(obstacle->core, point));
    return sqrt(vector_dot(away, away)) < obstacle->radius - SKIN;
}

static Crossing cross(double low, double high, double from, double move) {
    if (move > 0)
        return (Crossing){(low - from) / move, (high - SKIN - from) / move, low};
    if (move < 0)
        return (Crossing){(high - from) / move, (low + SKIN - from) / move, high};
    bool between = from > low + SKIN && from < high - SKIN;
    return (Crossing){-INFINITY, between ? INFINITY : -INFINITY, 0};
}

// Impacts that only rounding parts from the start of a move count as being at the start.
static double settled(double when, Vector move) {
    return when * (fabs(move.x) + fabs(move.y)) < ROUNDING ? 0 : when;
}

static bool sweep_corner(Vector centre, double radius, Vector from, Vector move, Impact *impact) {
    Vector away = vector_minus(from, centre);
    double length = sqrt(vector_dot(move, move));
    if (length == 0)
        return false;
    Vector along = {move.x / length, move.y / length};
    double ahead = -vector_dot(away, along), aside = away.x * along.y - away.y * along.x;
    if (ahead <= 0 || fabs(aside) >= radius - SKIN)
        return false;
    double short_by = lesser(sqrt(radius * radius - aside * aside), ahead);
    if (ahead - short_by >= length)
        return false;
    // Built from the circle's side, so that a long move loses no precision.
    Vector arm = {aside * along.y - short_by * along.x, -aside * along.x - short_by * along.y};
    double reach = sqrt(vector_dot(arm, arm));
    *impact = (Impact){settled((ahead - short_by) / length, move),
                       vector_along(centre, arm, 1),
                       {arm.x / reach, arm.y / reach},
                       0};
    return true;
}

static Vector swapped(Vector vector) {
    return (Vector){vector.y, vector.x};
}

// A point that grazes a corner within the skin may then run into the level side beyond it.
static bool sweep_past_corner(Vector centre, double radius, Vector from, Vector move,
                              Impact *impact) {
    double when = move.x == 0 ? -1 : (centre.x - from.x) / move.x;
    double away = from.y + move.y * when - centre.y, side = away < 0 ? -1 : 1;
    if (when < 0 || when >= 1 || fabs(away) > radius + SKIN || move.y * side >= 0)
        return false;
    *impact = (Impact){when, {centre.x, centre.y + side * radius}, {0, side}, 0};
    return true;
}

static bool sweep_round(Vector centre, double radius, Vector from, Vector move, Impact *impact) {
    if (sweep_corner(centre, radius, from, move, impact) ||
        sweep_past_corner(centre, radius, from, move, impact))
        return true;
    if (!sweep_past_corner(swapped(centre), radius, swapped(from), swapped(move), impact))
        return false;
    *impact = (Impact){impact->when, swapped(impact->at), swapped(impact->normal), 0};
    return true;
}

bool obstacle_sweep(const Obstacle *obstacle, Vector from, Vector move, Impact *impact) {
    Box bounds = obstacle_bounds(obstacle);
    Crossing across = cross(bounds.left, bounds.right, from.x, move.x);
    Crossing down = cross(bounds.top, bounds.bottom, from.y, move.y);
    double when = greater(greater(across.enters, down.enters), 0);
    if (when >= 1 || when >= lesser(across.leaves, down.leaves) || obstacle_holds(obstacle, from))
        return false;
    Vector at = vector_along(from, move, when), corner = nearest_in(obstacle->core, at);
    if (obstacle->radius > SKIN && corner.x != at.x && corner.y != at.y)
        return sweep_round(corner, obstacle->radius, from, move, impact);
    double room_x = lesser(at.x - bounds.left, bounds.right - at.x);
    double room_y = lesser(at.y - bounds.top, bounds.bottom - at.y);
    // A point that starts within the skin has come in by the side that it is on.
    bool from_a_side = when > 0 ? across.enters > down.enters : room_x < room_y;
    when = settled(when, move);
    if (from_a_side)
        *impact = (Impact){when, {across.edge, at.y}, {move.x > 0 ? -1 : 1, 0}, room_y};
    else
        *impact = (Impact){when, {at.x, down.edge}, {0, move.y > 0 ? -1 : 1}, room_x};
    return true;
}
