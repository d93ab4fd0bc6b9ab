// Forces that depend on where a body is and how fast it goes. A kind declares them, and they act on
// each of its bodies beside its gravity. Lengths are pixels, time is in ticks and mass in
// kilograms.
#pragma once

#include "sim/rules.h"

typedef enum {
    FORCE_SPRING,
    FORCE_DRAG,
    FORCE_ROD,
    FORCE_ATTRACTION,
    FORCE_PUSH,
    FORCE_TYPE_COUNT
} ForceType;

enum { MAX_FORCES = 8 }; // on one kind

struct Force {
    Name name; // on its arrow
    ForceType type;
    double x, y;              // the fixed end, the centre of attraction, or the push itself
    double stiffness, length; // a spring's; a rod has only a length
    double linear, quadratic; // drag's, for each unit of speed and of its square
    double vx, vy;            // of the wind that drags
    double strength, radius;  // an attraction's: its acceleration is strength / distance²
};

// The forces on a body at one moment.
typedef struct {
    Vector weight;           // with its `ax`
    Vector each[MAX_FORCES]; // in the order of its kind's
    Vector support;          // from the floor that it rests on
} FreeBody;

typedef struct {
    double kinetic;
    double potential; // of gravity, counted from y = 0, and of attractions
    double elastic;
    double applied; // as `potential`, for `ax` and pushes
} Energies;

FreeBody forces_on(const Rules *rules, const Body *body);
Energies body_energies(const Rules *rules, const Body *body);
double body_total_energy(const Rules *rules, const Body *body);
// Takes the body to where it would be after a tick if nothing were in its way. False, with the body
// as it was, if its forces change too fast to be followed.
bool forces_advance(const Rules *rules, Body *body);
