// An x and a y that the processor works on at once, for what is done to every body in every tick.
// Each lane rounds exactly as a double does.
#pragma once

#include "base/common.h"

typedef double Lanes __attribute__((vector_size(16)));
// What comparing them gives: all ones in a lane where it holds.
typedef int64_t LaneMask __attribute__((vector_size(16)));
// Four numbers at once: the edges of a box, or the channels of a colour.
typedef float Floats4 __attribute__((vector_size(16)));
typedef int32_t Ints4 __attribute__((vector_size(16)));

// Each of these is an instruction or three, which GCC does not find by itself.
#ifdef __SSE2__
#include <emmintrin.h>
#define lanes_lesser _mm_min_pd
#define lanes_greater _mm_max_pd

static inline Lanes lanes_choose(LaneMask mask, Lanes chosen, Lanes otherwise) {
    return _mm_or_pd(_mm_and_pd((Lanes)mask, chosen), _mm_andnot_pd((Lanes)mask, otherwise));
}

static inline bool lanes_both(LaneMask mask) {
    return _mm_movemask_pd((Lanes)mask) == 3;
}

static inline Floats4 floats4_of(Lanes first, Lanes second) {
    return _mm_movelh_ps(_mm_cvtpd_ps(first), _mm_cvtpd_ps(second));
}

static inline unsigned sign_bits(Ints4 ints) {
    return (unsigned)_mm_movemask_ps((Floats4)ints);
}
#else
static inline Lanes lanes_choose(LaneMask mask, Lanes chosen, Lanes otherwise) {
    return (Lanes)(((LaneMask)chosen & mask) | ((LaneMask)otherwise & ~mask));
}

static inline Lanes lanes_lesser(Lanes a, Lanes b) {
    return lanes_choose(a < b, a, b);
}

static inline Lanes lanes_greater(Lanes a, Lanes b) {
    return lanes_choose(a > b, a, b);
}

static inline bool lanes_both(LaneMask mask) {
    return mask[0] & mask[1];
}

static inline Floats4 floats4_of(Lanes first, Lanes second) {
    return (Floats4){(float)first[0], (float)first[1], (float)second[0], (float)second[1]};
}

// A bit for each of the four that is negative.
static inline unsigned sign_bits(Ints4 ints) {
    Ints4 bits = (ints < 0) & (Ints4){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
}
#endif

static inline Lanes lanes_clamp(Lanes lanes, Lanes low, Lanes high) {
    return lanes_lesser(lanes_greater(lanes, low), high);
}
