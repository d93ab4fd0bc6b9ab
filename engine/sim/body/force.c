#include "sim/body/force.h"

// A tick is cut into steps in which the quickest motion turns through at most this many radians.
// A swing then loses under a millionth of its energy in each period.
#define RADIANS_A_STEP 0.08
enum { MOST_STEPS = 1000 };

typedef struct {
    const Body *body;
    const Force *forces;
    size_t count;
    const Force *rod; // may be NULL
    bool resting;     // on a floor
} Loads;

static const Vector NONE = {0, 0};

static double magnitude(Vector vector) {
    return sqrt(vector_dot(vector, vector));
}

static Vector scaled(Vector vector, double factor) {
    return vector_along(NONE, vector, factor);
}

static Vector direction(Vector vector) {
    double length = magnitude(vector);
    return length > 0 ? scaled(vector, 1 / length) : NONE;
}

static Vector arm_of(const Force *force, Vector at) {
    return vector_minus(at, (Vector){force->x, force->y});
}

static Vector airspeed(const Force *drag, Vector speed) {
    return vector_minus(speed, (Vector){drag->vx, drag->vy});
}

static Phase phase_of(const Body *body) {
    return (Phase){body_position(body), {body->vx, body->vy}, body->lost};
}

static Loads loads_of(const Rules *rules, const Body *body) {
    const BodyKind *kind = &rules->kinds.items[body->kind];
    Loads loads = {body, kind->forces.items, kind->forces.count,
                   .resting = body->on_floor && body->vy == 0};
    for (size_t i = 0; i < loads.count; i++)
        if (loads.forces[i].type == FORCE_ROD)
            loads.rod = &loads.forces[i];
    return loads;
}

// Inside its radius an attraction weakens as it does inside a planet, so it is never infinite.
static double attraction_per_length(const Force *force, Vector arm) {
    double distance = greater(magnitude(arm), force->radius);
    return force->strength / (distance * distance * distance);
}

static Vector force_at(const Force *force, double mass, Phase phase) {
    Vector arm = arm_of(force, phase.at), air = airspeed(force, phase.speed);
    switch (force->type) {
    case FORCE_SPRING:
        return scaled(direction(arm), force->stiffness * (force->length - magnitude(arm)));
    case FORCE_DRAG:
        return scaled(air, -force->linear - force->quadratic * magnitude(air));
    case FORCE_ATTRACTION:
        return scaled(arm, -mass * attraction_per_length(force, arm));
    case FORCE_PUSH:
        return (Vector){force->x, force->y};
    default:
        return NONE; // a rod answers all the others
    }
}

// Whatever leaves just the force that keeps the body on its circle.
static Vector rod_force(const Force *rod, double mass, Phase phase, Vector others) {
    Vector out = direction(arm_of(rod, phase.at));
    double inward = mass * vector_dot(phase.speed, phase.speed) / rod->length;
    return scaled(out, -inward - vector_dot(others, out));
}

// Gives the sum.
static Vector resolve(const Loads *loads, Phase phase, FreeBody *all) {
    const Body *body = loads->body;
    Vector sum = all->weight = scaled((Vector){body->ax, body_gravity(body).pull}, body->mass);
    for (size_t i = 0; i < loads->count; i++) {
        all->each[i] = force_at(&loads->forces[i], body->mass, phase);
        sum = vector_along(sum, all->each[i], 1);
    }
    if (loads->rod) {
        Vector held = rod_force(loads->rod, body->mass, phase, sum);
        all->each[loads->rod - loads->forces] = held;
        sum = vector_along(sum, held, 1);
    }
    all->support = (Vector){0, loads->resting ? lesser(-sum.y, 0) : 0};
    return vector_along(sum, all->support, 1);
}

FreeBody forces_on(const Rules *rules, const Body *body) {
    Loads loads = loads_of(rules, body);
    FreeBody all = {0};
    resolve(&loads, phase_of(body), &all);
    return all;
}

static Phase rate_of_change(const void *context, Phase phase) {
    const Loads *loads = context;
    FreeBody all;
    Phase rate = {phase.speed, scaled(resolve(loads, phase, &all), 1 / loads->body->mass), 0};
    for (size_t i = 0; i < loads->count; i++)
        if (loads->forces[i].type == FORCE_DRAG)
            rate.lost -= vector_dot(all.each[i], phase.speed);
    return rate;
}

// In radians a tick, and never too low. `pull` is the acceleration that the tick begins with.
static double quickness(const Force *force, double mass, Phase phase, double pull) {
    switch (force->type) {
    case FORCE_SPRING:
        return sqrt(force->stiffness / mass);
    case FORCE_DRAG:
        return (force->linear + 2 * force->quadratic * magnitude(airspeed(force, phase.speed))) /
                   mass +
               sqrt(force->quadratic * pull / mass);
    case FORCE_ROD:
        return magnitude(phase.speed) / force->length + sqrt(pull / force->length);
    case FORCE_ATTRACTION:
        return 2 * sqrt(fabs(attraction_per_length(force, NONE)));
    default:
        return 0;
    }
}

static double steps_needed(const Loads *loads, Phase phase) {
    double pull = magnitude(rate_of_change(loads, phase).speed), radians = 0;
    for (size_t i = 0; i < loads->count; i++)
        radians += quickness(&loads->forces[i], loads->body->mass, phase, pull);
    return floor(radians / RADIANS_A_STEP) + 1;
}

static Phase held_by(const Force *rod, Phase phase) {
    if (!rod)
        return phase;
    Vector arm = arm_of(rod, phase.at), out = magnitude(arm) > 0 ? direction(arm) : (Vector){0, 1};
    phase.at = vector_along((Vector){rod->x, rod->y}, out, rod->length);
    phase.speed = vector_along(phase.speed, out, -vector_dot(phase.speed, out));
    return phase;
}

// A body stays on a floor by falling into it and being stopped, so it is given back that fall.
static void press_on_floor(const Loads *loads, Body *body) {
    FreeBody all;
    resolve(loads, phase_of(body), &all);
    Gravity gravity = body_gravity(body);
    gravity.pull = -all.support.y / body->mass;
    gravity.order = STEP_EXACT;
    body->vy = step_speed(gravity, body->vy);
    body->y += step_distance(0, gravity.pull, gravity.order);
}

bool forces_advance(const Rules *rules, Body *body) {
    Loads loads = loads_of(rules, body);
    Phase phase = held_by(loads.rod, phase_of(body));
    double steps = steps_needed(&loads, phase);
    if (!(steps <= MOST_STEPS))
        return false;
    for (int i = 0; i < (int)steps; i++)
        phase = held_by(loads.rod, step_runge_kutta(phase, 1 / steps, rate_of_change, &loads));
    body->x = phase.at.x;
    body->y = phase.at.y;
    body->vx = phase.speed.x;
    body->vy = phase.speed.y;
    body->lost = phase.lost;
    press_on_floor(&loads, body);
    return true;
}

static double attraction_potential(const Force *force, Vector arm) {
    double distance = magnitude(arm), depth = distance / force->radius;
    return depth > 1 ? -force->strength / distance
                     : -force->strength * (3 - depth * depth) / (2 * force->radius);
}

static void add_stored(Energies *energies, const Force *force, const Body *body) {
    Vector arm = arm_of(force, body_position(body));
    double stretch = magnitude(arm) - force->length;
    if (force->type == FORCE_SPRING)
        energies->elastic += force->stiffness * stretch * stretch / 2;
    else if (force->type == FORCE_ATTRACTION)
        energies->potential += body->mass * attraction_potential(force, arm);
    else if (force->type == FORCE_PUSH)
        energies->applied -= force->x * body->x + force->y * body->y;
}

Energies body_energies(const Rules *rules, const Body *body) {
    const BodyKind *kind = &rules->kinds.items[body->kind];
    Energies energies = {.kinetic = body->mass * (body->vx * body->vx + body->vy * body->vy) / 2,
                         .potential = -body->mass * body_gravity(body).pull * body->y,
                         .applied = -body->mass * body->ax * body->x};
    for (size_t i = 0; i < kind->forces.count; i++)
        add_stored(&energies, &kind->forces.items[i], body);
    return energies;
}

double body_total_energy(const Rules *rules, const Body *body) {
    Energies energies = body_energies(rules, body);
    return energies.kinetic + energies.potential + energies.elastic + energies.applied;
}
