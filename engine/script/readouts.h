// What a script offers to be looked at: read-outs, for the panel and for live graphs, and plots.
// Their functions may write anything, so take them inside game_inspect, as runtime/game/readings.h
// does.
#pragma once

#include "script/script.h"

enum { CURVE_POINTS = 61, CURVE_LINES = 6 };

typedef struct {
    Name name, unit;
    char help[240];
    double value; // NAN if it has none at present, or gave text
    Name text;    // as it is shown, without the unit
} Reading;

typedef struct {
    Name name;
    Vector points[CURVE_POINTS];
} CurveLine;

typedef struct {
    Name name, group, x_label;
    double from, to;
    double mark; // an x, or NAN
    CurveLine lines[CURVE_LINES];
    size_t line_count;
} Curve;

typedef ARRAY(Reading) Readings;
typedef ARRAY(Curve) Curves;

// Each appends, in the order of declaration.
void script_take_readings(Script *script, Readings *readings);
void script_take_curves(Script *script, Curves *curves);
// Offers each read-out's name to the suggestion, and says whether one is the name that it wants.
bool script_offers_readout(const Script *script, Suggestion *suggestion);
