// Move and slide: a body goes until something stops it, rebounds, and carries on along that
// surface.
#include "sim/body/force.h"
#include "sim/body/motion.h"

#include <math.h>

enum { MOST_STOPS = 6 };

// Friction alone would never quite bring a body to rest.
#define CREEP_SPEED 0.01
// How far a body feels for the surface that it rests on.
#define FEELER 1e-4
// A slope is a floor or a ceiling if its normal points at least this much up or down.
#define LEVEL_ENOUGH 0.7

typedef struct {
    World *world;
    Body *body;
    const Solids *solids;
    Vector at, to;
    Vector speed;  // before the tick; for the exact step, at `origin`
    Vector origin; // the rest is the exact step's: where its present arc began
    Vector pull;
    double time_left;
} Trip;

static void try_limit(Stop *stop, double room, double approach, Vector normal) {
    if (approach > room && (room <= 0 || room / approach <= stop->impact.when))
        *stop =
            (Stop){{.when = room > 0 ? room / approach : 0, .normal = normal, .grip = INFINITY}, 0};
}

static Vector within_limits(const Body *body, Vector at) {
    return (Vector){clamp(at.x, body->left_wall, body->right_wall),
                    clamp(at.y, body->ceiling, body->floor)};
}

static bool first_stop(const Trip *trip, Vector move, Stop *stop) {
    const Body *body = trip->body;
    Vector at = trip->at;
    *stop = (Stop){.impact.when = INFINITY};
    try_limit(stop, body->right_wall - at.x, move.x, (Vector){-1, 0});
    try_limit(stop, at.x - body->left_wall, -move.x, (Vector){1, 0});
    try_limit(stop, at.y - body->ceiling, -move.y, (Vector){0, 1});
    try_limit(stop, body->floor - at.y, move.y, (Vector){0, -1});
    if (stop->impact.when <= 1) {
        Vector reached = vector_along(at, move, stop->impact.when);
        Vector beyond = vector_along(reached, stop->impact.normal, -WORLD_LIMIT);
        stop->impact.at = within_limits(body, beyond); // so exactly on the limit
    }
    if (trip->solids)
        solids_sweep(trip->solids, at, move, stop);
    return stop->impact.when <= 1;
}

static void note_contact(const Trip *trip, const Stop *stop) {
    Body *body = trip->body;
    Vector normal = stop->impact.normal;
    bool *flag = normal.x > 0 ? &body->on_left_wall : &body->on_right_wall;
    ContactKind kind = CONTACT_WALL;
    if (fabs(normal.y) >= LEVEL_ENOUGH) {
        flag = normal.y < 0 ? &body->on_floor : &body->on_ceiling;
        kind = normal.y < 0 ? CONTACT_FLOOR : CONTACT_CEILING;
    }
    if (kind == CONTACT_FLOOR)
        body->ground = stop->solid;
    if (!*flag)
        world_contact(trip->world, kind, body->id, stop->solid);
    *flag = true;
}

static Vector bounded(Vector vector) {
    return (Vector){clamp(vector.x, -WORLD_LIMIT, WORLD_LIMIT),
                    clamp(vector.y, -WORLD_LIMIT, WORLD_LIMIT)};
}

static Vector along_surface(Vector vector, Vector normal) {
    return vector_along(vector, normal, -vector_dot(vector, normal));
}

static Vector rebound(const Body *body, Vector speed, Vector normal, bool resting) {
    double into = vector_dot(speed, normal);
    if (into > 0)
        return speed;
    double out = resting || -into * body->bounce < body->rest_speed ? 0 : -into * body->bounce;
    Vector along = vector_along((Vector){0, 0}, along_surface(speed, normal), body->friction);
    if (body->friction < 1 && fabs(along.x) + fabs(along.y) < CREEP_SPEED)
        along = (Vector){0, 0};
    return bounded(vector_along(along, normal, out));
}

static void set_speed(Body *body, Vector speed) {
    body->vx = speed.x;
    body->vy = speed.y;
}

static void slide_along(Trip *trip, Vector normal) {
    if (normal.x == 0)
        trip->to.y = trip->at.y;
    else if (normal.y == 0)
        trip->to.x = trip->at.x;
    else
        trip->to =
            vector_along(trip->at, along_surface(vector_minus(trip->to, trip->at), normal), 1);
}

static Vector arc_after(const Trip *trip, double time) {
    return vector_along(vector_along(trip->origin, trip->speed, time), trip->pull, time * time / 2);
}

static double time_of_arrival(const Trip *trip, Vector normal) {
    double distance = lesser(vector_dot(vector_minus(trip->at, trip->origin), normal), 0);
    double speed = vector_dot(trip->speed, normal), pull = vector_dot(trip->pull, normal);
    double arriving = -sqrt(greater(speed * speed + 2 * pull * distance, 0));
    if (speed < 0)
        return 2 * distance / (speed + arriving);
    return pull < 0 ? (arriving - speed) / pull : 0;
}

// Rebounds at the very moment of arrival and flies on, so that no energy is made or lost.
static void rebound_exactly(Trip *trip, Vector normal) {
    double time = clamp(time_of_arrival(trip, normal), 0, trip->time_left);
    trip->origin = arc_after(trip, time);
    trip->speed = rebound(trip->body, vector_along(trip->speed, trip->pull, time), normal, false);
    trip->time_left -= time;
    trip->to = arc_after(trip, trip->time_left);
    if (vector_dot(vector_minus(trip->to, trip->at), normal) <= 0) {
        slide_along(trip, normal);
        if (vector_dot(vector_along(trip->speed, trip->pull, trip->time_left), normal) < 0) {
            trip->speed = along_surface(trip->speed, normal);
            trip->pull = along_surface(trip->pull, normal);
        }
    }
    set_speed(trip->body, vector_along(trip->speed, trip->pull, trip->time_left));
}

static void respond(Trip *trip, const Stop *stop) {
    Body *body = trip->body;
    Vector normal = stop->impact.normal;
    trip->at = stop->impact.at;
    note_contact(trip, stop);
    if (body->step == STEP_EXACT) {
        rebound_exactly(trip, normal);
        return;
    }
    bool resting = stop->impact.when == 0 && vector_dot(trip->speed, normal) >= 0;
    set_speed(body, rebound(body, (Vector){body->vx, body->vy}, normal, resting));
    slide_along(trip, normal);
}

static void glide(Trip *trip, const Stop *stop) {
    trip->at = stop->impact.at;
    slide_along(trip, stop->impact.normal);
}

static void travel(Trip *trip, void (*meet)(Trip *trip, const Stop *stop)) {
    Stop stop;
    for (size_t i = 0; i < MOST_STOPS; i++) {
        if (!first_stop(trip, vector_minus(trip->to, trip->at), &stop)) {
            trip->at = trip->to;
            return;
        }
        meet(trip, &stop);
    }
}

// A body can rest on a surface without moving into it: its step may take the position first.
static void feel_for_surface(Trip *trip) {
    const Body *body = trip->body;
    Stop stop;
    if (body->on_floor || body->on_ceiling || trip->speed.y != 0)
        return;
    if (first_stop(trip, (Vector){0, body->vy < 0 ? -FEELER : FEELER}, &stop)) {
        stop.impact.when = trip->time_left = 0;
        trip->origin = trip->at;
        respond(trip, &stop);
    }
}

// How far a solid that moved into the body in this tick pushes it along.
static Vector push_from(const Trip *trip, const Body *solid) {
    Vector moved = vector_minus(body_position(solid), solid->was), back = {-moved.x, -moved.y};
    if (solid->id == trip->body->ground)
        return moved;
    Obstacle obstacle = solid_obstacle(solid, solid->was, trip->solids->hull);
    Impact impact;
    if (!obstacle_sweep(&obstacle, lanes_of(trip->at), lanes_of(back), &impact) ||
        (body_kind(trip->world, solid)->solid == SOLID_ON_TOP && impact.normal.y != -1))
        return (Vector){0, 0};
    return vector_along((Vector){0, 0}, impact.normal,
                        vector_dot(moved, impact.normal) * (1 - impact.when));
}

// Only the map and the limits hold a body back from a solid that carries or pushes it.
static void go_with_solids(Trip *trip) {
    Solids tiles = *trip->solids;
    tiles.near_count = 0;
    for (size_t i = 0; i < trip->solids->near_count; i++) {
        const Body *solid = &trip->world->bodies.all.items[key_item(trip->solids->near[i])];
        if (solid->x == solid->was.x && solid->y == solid->was.y)
            continue;
        Trip push = {.body = trip->body, .solids = &tiles, .at = trip->at};
        push.to = vector_along(trip->at, push_from(trip, solid), 1);
        travel(&push, glide);
        trip->at = push.at;
    }
}

void body_find_floor(const World *world, Body *body) {
    Solids tiles = {.world = world, .map = layout_map(world), .hull = body_hull(body)};
    Trip trip = {.body = body, .solids = body->blocked ? &tiles : NULL, .at = body_position(body)};
    Stop stop;
    body->on_floor = body->vy >= 0 && first_stop(&trip, (Vector){0, FEELER}, &stop);
}

void body_slide(World *world, Body *body, const Solids *solids, Vector before, Vector to) {
    Trip trip = {world, body, solids, within_limits(body, body->was), to, before, .time_left = 1};
    bool keeps_energy = body->step == STEP_EXACT; // in flight, so what goes here is the loss
    double energy = keeps_energy ? body_total_energy(world->rules, body) : 0;
    trip.pull = vector_minus((Vector){body->vx, body->vy}, before);
    if (!body->on_floor)
        body->ground = 0;
    if (solids) {
        Vector start = trip.at;
        go_with_solids(&trip);
        trip.at = solids_way_out(solids, body, trip.at);
        trip.to = vector_along(to, vector_minus(trip.at, start), 1);
    }
    trip.origin = vector_along(vector_along(trip.to, before, -1), trip.pull, -0.5);
    body->on_floor = body->on_ceiling = body->on_left_wall = body->on_right_wall = false;
    travel(&trip, respond);
    feel_for_surface(&trip);
    body->x = trip.at.x;
    body->y = trip.at.y;
    if (keeps_energy)
        body->lost += energy - body_total_energy(world->rules, body);
}
