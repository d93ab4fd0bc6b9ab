// Each function shrinks its argument to a small range and sums a Taylor series there.
#include "base/maths.h"

#include <math.h>

// Each constant is split so that a whole multiple of its head is exact.
static const double HALF_PI_HEAD = 0x1.921fb544p0, HALF_PI_TAIL = 6.077100506506192e-11;
static const double LN2_HEAD = 0x1.62e42feep-1, LN2_TAIL = 1.9082149292705877e-10;

// With `first` 1 this is cos(x), and with 2 it is sin(x) / x.
static double alternating_series(double x, int first) {
    double sum = 1;
    for (int n = first + 16; n >= first; n -= 2)
        sum = 1 - sum * x * x / (n * (n + 1));
    return sum;
}

static double sine_after_turns(double angle, int64_t quarter_turns) {
    if (!isfinite(angle))
        return NAN;
    if (fabs(angle) > 1e9)
        angle = fmod(angle, 2 * PI);
    double quarters = floor(angle / (PI / 2) + 0.5);
    double x = angle - quarters * HALF_PI_HEAD - quarters * HALF_PI_TAIL;
    uint64_t quadrant = (uint64_t)((int64_t)quarters + quarter_turns) % 4;
    double size = quadrant % 2 ? alternating_series(x, 1) : x * alternating_series(x, 2);
    return quadrant < 2 ? size : -size;
}

double portable_sin(double angle) {
    return sine_after_turns(angle, 0);
}

double portable_cos(double angle) {
    return sine_after_turns(angle, 1);
}

// 1 + square / 3 + square² / 5 + ...
static double odd_series(double square) {
    double sum = 0;
    for (int n = 25; n >= 1; n -= 2)
        sum = 1.0 / n + sum * square;
    return sum;
}

static double atan_up_to_one(double slope) {
    if (slope == 1)
        return PI / 4;
    for (int halvings = 0; halvings < 2; halvings++)
        slope /= 1 + sqrt(1 + slope * slope);
    return 4 * slope * odd_series(-slope * slope);
}

double portable_atan2(double y, double x) {
    double rise = fabs(y), run = fabs(x), angle = 0;
    if (rise > run)
        angle = PI / 2 - atan_up_to_one(run / rise);
    else if (rise != 0)
        angle = atan_up_to_one(rise / run);
    return copysign(x < 0 ? PI - angle : angle, y);
}

double portable_exp(double power) {
    if (isnan(power))
        return NAN;
    power = clamp(power, -800, 800);
    double doublings = floor(power / LN2_HEAD + 0.5);
    double x = power - doublings * LN2_HEAD - doublings * LN2_TAIL, sum = 1;
    for (int n = 15; n >= 1; n--)
        sum = 1 + sum * x / n;
    return ldexp(sum, (int)doublings);
}

double portable_log(double value) {
    if (!(value > 0) || isinf(value))
        return log(value); // only the exact cases: NaN and the infinities
    int doublings;
    double rest = frexp(value, &doublings);
    if (rest < sqrt(0.5)) {
        rest *= 2;
        doublings--;
    }
    double x = (rest - 1) / (rest + 1);
    return doublings * LN2_HEAD + (doublings * LN2_TAIL + 2 * x * odd_series(x * x));
}
