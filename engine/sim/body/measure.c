#include "sim/body/measure.h"

#include "sim/body/force.h"

#include <math.h>

const QuantityInfo QUANTITIES[QUANTITY_COUNT] = {
    [QUANTITY_HEIGHT] = {{"height"}, "Height", "m", "px"},
    [QUANTITY_SPEED] = {{"speed"}, "Upward speed", "m/s", "px/s"},
    [QUANTITY_ACCELERATION] = {{"acceleration"}, "Acceleration", "m/s²", "px/s²"},
    [QUANTITY_ENERGY] = {{"energy"}, "Energy", "J", "kg px²/s²"},
    [QUANTITY_ACROSS] = {{"across"}, "Distance across", "m", "px"},
    [QUANTITY_SPEED_ACROSS] = {{"speed_across"}, "Speed across", "m/s", "px/s"},
    [QUANTITY_KINETIC] = {{"kinetic"}, "Kinetic energy", "J", "kg px²/s²"},
    [QUANTITY_POTENTIAL] = {{"potential"}, "Potential energy", "J", "kg px²/s²"},
    [QUANTITY_ELASTIC] = {{"elastic"}, "Elastic energy", "J", "kg px²/s²"},
    [QUANTITY_HEAT] = {{"heat"}, "Heat", "J", "kg px²/s²"},
    [QUANTITY_TOTAL] = {{"total"}, "Total energy", "J", "kg px²/s²"},
};

size_t quantity_named(const char *name) {
    return name_find(QUANTITIES, QUANTITY_COUNT, sizeof *QUANTITIES, name);
}

const char *quantity_unit(const Rules *rules, Quantity quantity) {
    const QuantityInfo *info = &QUANTITIES[quantity];
    return rules->pixels_per_metre > 0 ? info->unit : info->pixel_unit;
}

double measure_scale(const Rules *rules) {
    return rules->pixels_per_metre > 0 ? rules->pixels_per_metre : 1;
}

Vector measure_origin(const Rules *rules, const Body *body) {
    if (rules->has_origin)
        return rules->origin;
    return (Vector){0, body && body->floor < WORLD_LIMIT ? body->floor : rules->height};
}

static void measure_energies(const Rules *rules, const Body *body, double *values) {
    Energies energies = body_energies(rules, body);
    double speed = rules->tick_rate / measure_scale(rules), joules = speed * speed;
    double at_origin = -body->mass * body_gravity(body).pull * measure_origin(rules, body).y;
    values[QUANTITY_KINETIC] = energies.kinetic * joules;
    values[QUANTITY_POTENTIAL] = (energies.potential - at_origin) * joules;
    values[QUANTITY_ELASTIC] = energies.elastic * joules;
    values[QUANTITY_HEAT] = body->lost * joules;
    values[QUANTITY_ENERGY] =
        values[QUANTITY_KINETIC] + values[QUANTITY_POTENTIAL] + values[QUANTITY_ELASTIC];
    values[QUANTITY_TOTAL] = values[QUANTITY_ENERGY] + values[QUANTITY_HEAT];
}

// A gravity that changes in every tick stands in for other forces too. The declared one is real.
static Body with_real_gravity(const Rules *rules, const Body *body, Measures *now,
                              const Measures *before) {
    Body real = *body;
    double declared = rules->kinds.items[body->kind].declared.gravity;
    now->gravity = body->gravity;
    if (before && before->changes == 2)
        now->changes = 2;
    else if (before && before->gravity != now->gravity)
        now->changes = before->changes + 1;
    real.gravity = now->changes == 2 && declared != 0 ? declared : body->gravity;
    return real;
}

// A frozen body that has a speed is the script's to move, in steps that need not be ticks.
static double acceleration_of(const Rules *rules, const Body *body, double gained) {
    double rate = rules->tick_rate;
    if (!body->frozen)
        return gained * rate;
    return body->vy == 0 ? 0 : -body_gravity(body).pull * rate * rate / measure_scale(rules);
}

Measures measure_body(const World *world, const Body *body, const Measures *before) {
    Measures measures = {.at = {NAN, NAN}};
    double *values = measures.values;
    for (size_t i = 0; i < QUANTITY_COUNT; i++)
        values[i] = NAN;
    if (!body)
        return measures;
    const Rules *rules = world->rules;
    double scale = measure_scale(rules), up = (0 - body->vy) * rules->tick_rate / scale;
    Vector origin = measure_origin(rules, body);
    measures.at = (Vector){body->x + world->pipes.scroll, body->y};
    values[QUANTITY_HEIGHT] = (origin.y - body->y) / scale;
    values[QUANTITY_SPEED] = up;
    if (before)
        values[QUANTITY_ACCELERATION] =
            acceleration_of(rules, body, up - before->values[QUANTITY_SPEED]);
    values[QUANTITY_ACROSS] = (body->x - origin.x) / scale;
    values[QUANTITY_SPEED_ACROSS] = body->vx * rules->tick_rate / scale;
    Body real = with_real_gravity(rules, body, &measures, before);
    measure_energies(rules, &real, values);
    return measures;
}

const Body *measure_oldest(const World *world, size_t kind) {
    for (size_t i = 0; i < world->bodies.all.count; i++) {
        const Body *body = &world->bodies.all.items[i];
        if (!body->removed && (kind == NOT_FOUND || body->kind == kind))
            return body;
    }
    return NULL;
}
