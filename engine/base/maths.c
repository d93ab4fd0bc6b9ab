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

// Powers need more digits than a double has, so they are worked out on sums of two.

typedef struct {
    double head, tail;
} Wide;

static Wide wide_sum(double a, double b) {
    double sum = a + b, part = sum - a;
    return (Wide){sum, (a - (sum - part)) + (b - part)};
}

static Wide wide_add(Wide a, Wide b) {
    Wide sum = wide_sum(a.head, b.head);
    return wide_sum(sum.head, sum.tail + (a.tail + b.tail));
}

// Two halves whose products are exact.
static Wide split(double value) {
    double scaled = value * (0x1p27 + 1), head = scaled - (scaled - value);
    return (Wide){head, value - head};
}

static Wide wide_multiply(Wide a, Wide b) {
    Wide x = split(a.head), y = split(b.head);
    double product = a.head * b.head;
    double rest = x.head * y.head - product + x.head * y.tail + x.tail * y.head + x.tail * y.tail;
    rest += a.head * b.tail + a.tail * b.head;
    return (Wide){product + rest, rest - (product + rest - product)};
}

static Wide wide_divide(Wide a, Wide b) {
    double quotient = a.head / b.head;
    return wide_sum(quotient, wide_add(a, wide_multiply(b, (Wide){-quotient, 0})).head / b.head);
}

static const Wide WIDE_ONE = {1, 0}, WIDE_LN2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

static Wide wide_log(double value) {
    static const Wide THIRD = {1.0 / 3, 0x1.5555555555555p-56},
                      FIFTH = {0.2, -0x1.999999999999ap-57};
    int doublings;
    double rest = frexp(value, &doublings), tail = 0;
    if (rest < sqrt(0.5)) {
        rest *= 2;
        doublings--;
    }
    Wide x = wide_divide((Wide){rest - 1, 0}, wide_sum(rest, 1)), square = wide_multiply(x, x);
    for (int n = 29; n >= 7; n -= 2)
        tail = (1.0 / n + tail) * square.head;
    Wide sum = wide_add(THIRD, wide_multiply(square, wide_add(FIFTH, (Wide){tail, 0})));
    sum = wide_multiply(wide_add(WIDE_ONE, wide_multiply(square, sum)), x);
    return wide_add(wide_multiply(WIDE_LN2, (Wide){doublings, 0}),
                    (Wide){2 * sum.head, 2 * sum.tail});
}

// The series is for an eighth of the power, and three squarings make up for that.
static double wide_exp(Wide power) {
    double doublings = floor(power.head / WIDE_LN2.head + 0.5), tail = 0;
    Wide x = wide_add(power, wide_multiply(WIDE_LN2, (Wide){-doublings, 0}));
    x = (Wide){x.head / 8, x.tail / 8};
    for (int n = 12; n >= 3; n--)
        tail = (1 + tail) * x.head * (1.0 / n);
    Wide sum = wide_multiply(wide_multiply(x, x), wide_sum(0.5, tail / 2));
    sum = wide_add(WIDE_ONE, wide_add(x, sum));
    for (int i = 0; i < 3; i++)
        sum = wide_multiply(sum, sum);
    return ldexp(sum.head, (int)doublings);
}

static double whole_power(double base, int power) {
    Wide result = WIDE_ONE, square = {base, 0};
    for (int left = power < 0 ? -power : power; left > 0; left /= 2) {
        result = left % 2 ? wide_multiply(result, square) : result;
        square = left > 1 ? wide_multiply(square, square) : square;
    }
    return (power < 0 ? wide_divide(WIDE_ONE, result) : result).head;
}

double portable_pow(double base, double power) {
    bool whole = power == floor(power);
    if (!isfinite(base) || !isfinite(power) || base == 0 || (base < 0 && !whole) || fabs(base) == 1)
        return pow(base, power); // the cases whose results C lays down
    if (whole && fabs(power) <= 64 && fabs(base) < 0x1p14 && fabs(base) > 0x1p-14)
        return whole_power(base, (int)power);
    if (power == 0.5)
        return sqrt(base);
    Wide logarithm = wide_log(fabs(base));
    double rough = logarithm.head * power;
    double size = fabs(rough) > 800 ? portable_exp(rough)
                                    : wide_exp(wide_multiply(logarithm, (Wide){power, 0}));
    return base < 0 && fmod(power, 2) != 0 ? -size : size;
}
