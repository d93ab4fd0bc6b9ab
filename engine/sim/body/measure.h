// A body as a physics class measures it: in the game's metres and seconds, with up as positive. A
// game with no scale is measured in pixels.
#pragma once

#include "sim/world.h"

typedef enum {
    QUANTITY_HEIGHT,
    QUANTITY_SPEED,
    QUANTITY_ACCELERATION,
    QUANTITY_ENERGY,
    QUANTITY_ACROSS,
    QUANTITY_SPEED_ACROSS,
    QUANTITY_KINETIC,
    QUANTITY_POTENTIAL,
    QUANTITY_COUNT,
} Quantity;

typedef struct {
    Name name; // in a script
    const char *title;
    const char *unit, *pixel_unit;
} QuantityInfo;

extern const QuantityInfo QUANTITIES[QUANTITY_COUNT];

typedef struct {
    double values[QUANTITY_COUNT]; // NAN for those that are not known
    Vector at;                     // in pixels, counting how far the world has scrolled
} Measures;

// NOT_FOUND if there is none of that name.
size_t quantity_named(const char *name);
const char *quantity_unit(const Rules *rules, Quantity quantity);
// How many pixels make a unit of length.
double measure_scale(const Rules *rules);
// The y at which a body's height is 0: its floor, or else the bottom of the screen. It may be NULL.
double measure_ground(const Rules *rules, const Body *body);
// `before` is the tick before's, which gives the acceleration. Either pointer may be NULL.
Measures measure_body(const World *world, const Body *body, const Measures *before);
