// An x and a y that the processor works on at once, for what is done to every body in every tick.
// Each lane rounds exactly as a double does.
#pragma once

#include "base/common.h"

typedef double Lanes __attribute__((vector_size(16)));
// What comparing them gives: all ones in a lane where it holds.
typedef int64_t LaneMask __attribute__((vector_size(16)));

static inline Lanes lanes_choose(LaneMask mask, Lanes chosen, Lanes otherwise) {
    return (Lanes)(((LaneMask)chosen & mask) | ((LaneMask)otherwise & ~mask));
}

// Each of these is one instruction, which GCC does not find by itself.
#ifdef __SSE2__
#include <emmintrin.h>
#define lanes_lesser _mm_min_pd
#define lanes_greater _mm_max_pd

static inline bool lanes_both(LaneMask mask) {
    return _mm_movemask_pd((Lanes)mask) == 3;
}
#else
static inline Lanes lanes_lesser(Lanes a, Lanes b) {
    return lanes_choose(a < b, a, b);
}

static inline Lanes lanes_greater(Lanes a, Lanes b) {
    return lanes_choose(a > b, a, b);
}

static inline bool lanes_both(LaneMask mask) {
    return mask[0] & mask[1];
}
#endif
