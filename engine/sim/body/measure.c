#include "sim/body/measure.h"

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

double measure_ground(const Rules *rules, const Body *body) {
    return body && body->floor < WORLD_LIMIT ? body->floor : rules->height;
}

Measures measure_body(const World *world, const Body *body, const Measures *before) {
    Measures measures = {.at = {NAN, NAN}};
    double *values = measures.values;
    for (size_t i = 0; i < QUANTITY_COUNT; i++)
        values[i] = NAN;
    if (!body)
        return measures;
    double scale = measure_scale(world->rules), rate = world->rules->tick_rate;
    double up = (0 - body->vy) * rate / scale, across = body->vx * rate / scale;
    double pull = body->gravity * body->gravity_scale * rate * rate / scale;
    measures.at = (Vector){body->x + world->pipes.scroll, body->y};
    values[QUANTITY_HEIGHT] = (measure_ground(world->rules, body) - body->y) / scale;
    values[QUANTITY_SPEED] = up;
    values[QUANTITY_ACCELERATION] = before ? (up - before->values[QUANTITY_SPEED]) * rate : NAN;
    values[QUANTITY_ACROSS] = body->x / scale;
    values[QUANTITY_SPEED_ACROSS] = across;
    values[QUANTITY_KINETIC] = body->mass * (up * up + across * across) / 2;
    values[QUANTITY_POTENTIAL] = body->mass * pull * values[QUANTITY_HEIGHT];
    values[QUANTITY_ENERGY] = values[QUANTITY_KINETIC] + values[QUANTITY_POTENTIAL];
    return measures;
}
