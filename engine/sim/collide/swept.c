#include "sim/collide/swept.h"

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
    *impact = (Impact){impact_moment((ahead - short_by) / length, lanes_of(move)),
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

bool obstacle_sweep(const Obstacle *obstacle, Lanes from, Lanes move, Impact *impact) {
    Crossing crossing = obstacle_cross(obstacle, from, move);
    if (crossing.when == 1 || obstacle_holds(obstacle, from))
        return false;
    Lanes at = from + move * crossing.when, corner = obstacle_nearest(obstacle, at);
    if (obstacle->radius > SKIN && lanes_both(corner != at))
        return sweep_round(lanes_vector(corner), obstacle->radius, lanes_vector(from),
                           lanes_vector(move), impact);
    Lanes room = lanes_lesser(at - (obstacle->low - obstacle->radius),
                              obstacle->high + obstacle->radius - at);
    // A point that starts within the skin has come in by the side that it is on.
    bool from_a_side =
        crossing.when > 0 ? crossing.enters[0] > crossing.enters[1] : room[0] < room[1];
    double when = impact_moment(crossing.when, move);
    if (from_a_side)
        *impact = (Impact){when, {crossing.edge[0], at[1]}, {move[0] > 0 ? -1 : 1, 0}, room[1]};
    else
        *impact = (Impact){when, {at[0], crossing.edge[1]}, {0, move[1] > 0 ? -1 : 1}, room[0]};
    return true;
}
