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
    QUANTITY_ELASTIC,
    QUANTITY_HEAT,  // what drag and rebounds have taken
    QUANTITY_TOTAL, // the energy and the heat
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
    double gravity;
    unsigned changes; // of that, in ticks that follow one another; it stays once it is 2
} Measures;

// NOT_FOUND if there is none of that name.
size_t quantity_named(const char *name);
const char *quantity_unit(const Rules *rules, Quantity quantity);
// How many pixels make a unit of length.
double measure_scale(const Rules *rules);
// Where a body's height and distance across are 0: at the game's origin, or else at the left end of
// its floor or of the bottom of the screen. The body may be NULL.
Vector measure_origin(const Rules *rules, const Body *body);
// `before` is the tick before's, which gives the acceleration. Either pointer may be NULL.
Measures measure_body(const World *world, const Body *body, const Measures *before);
// The oldest body of a kind, or of any kind for NOT_FOUND. NULL if there is none.
const Body *measure_oldest(const World *world, size_t kind);
