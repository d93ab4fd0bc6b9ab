// Maths libraries disagree in the last digit, which is enough to break a replay. The portable_
// functions use only arithmetic that IEEE 754 defines exactly, so every machine gets the same bits.
#pragma once

#include "base/common.h"

#define PI 3.14159265358979323846

static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

static inline double lerp(double from, double to, double share) {
    return share == 1 ? to : from + (to - from) * share;
}

double portable_sin(double angle);
double portable_cos(double angle);
double portable_atan2(double y, double x);
double portable_exp(double power);
double portable_log(double value);
// Almost always the nearest double to the true power, and exact whenever a double can be.
double portable_pow(double base, double power);
