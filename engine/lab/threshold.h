// Finds how far one value can go before a goal is no longer found, by halving the range.
#pragma once

#include "lab/explore/explorer.h"
#include "lab/fit.h"

typedef struct {
    Knob knob;   // its value becomes the last at which the goal was reached
    double lost; // the nearest at which it was not found, or NAN
    bool reached;
    int64_t tries;
} Threshold;

// It tries the knob's present value and the ends of its range. If the goal is lost toward both
// ends, it goes toward the one nearer to zero.
bool threshold_find(Threshold *threshold, const GameStart *start, const Search *search,
                    const Crew *crew, Error *error);
