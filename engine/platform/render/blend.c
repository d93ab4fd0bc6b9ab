#include "platform/render/blend.h"

#include "base/lanes.h"

#include <string.h>

typedef uint32_t Pixels4 __attribute__((vector_size(16)));
typedef uint16_t Channels8 __attribute__((vector_size(16)));

static Pixels4 load(const Pixel *from) {
    Pixels4 pixels;
    memcpy(&pixels, from, sizeof pixels);
    return pixels;
}

static void store(Pixel *to, Pixels4 pixels) {
    memcpy(to, &pixels, sizeof pixels);
}

static bool all_opaque(Pixels4 pixels) {
    return sign_bits((pixels | 0x00FFFFFFU) == UINT32_MAX) == 0xF;
}

static bool all_clear(Pixels4 pixels) {
    return sign_bits(pixels == 0) == 0xF;
}

#ifdef __SSE2__
static Channels8 divided_by_255(Channels8 products) {
    return (Channels8)_mm_mulhi_epu16((__m128i)(products + 128), _mm_set1_epi16(257));
}

static Pixels4 sum_up_to_255(Pixels4 a, Pixels4 b) {
    return (Pixels4)_mm_adds_epu8((__m128i)a, (__m128i)b);
}
#else
static Channels8 divided_by_255(Channels8 products) {
    return (products + 128 + ((products + 128) >> 8U)) >> 8U;
}

static Pixels4 sum_up_to_255(Pixels4 a, Pixels4 b) {
    typedef uint8_t Bytes16 __attribute__((vector_size(16)));
    Bytes16 sum = (Bytes16)a + (Bytes16)b;
    return (Pixels4)sum | (Pixels4)(sum < (Bytes16)a);
}
#endif

static Pixels4 over(Pixels4 front, Pixels4 back) {
    Pixels4 clearness = ~front >> 24U;
    Channels8 share = (Channels8)(clearness | clearness << 16U);
    Channels8 even = divided_by_255(((Channels8)back & 255) * share);
    Channels8 odd = divided_by_255(((Channels8)back >> 8U) * share);
    return sum_up_to_255(front, (Pixels4)(even | odd << 8U));
}

static inline void four_over(Pixel *to, Pixels4 front) {
    if (all_opaque(front))
        store(to, front);
    else if (!all_clear(front))
        store(to, over(front, load(to)));
}

// Most of a picture is opaque or clear, and goes by sixteen pixels at a time.
static inline void sixteen_over(Pixel *to, const Pixel *from) {
    Pixels4 a = load(from), b = load(from + 4), c = load(from + 8), d = load(from + 12);
    if (all_opaque(a & b & c & d)) {
        store(to, a);
        store(to + 4, b);
        store(to + 8, c);
        store(to + 12, d);
    } else if (!all_clear(a | b | c | d)) {
        four_over(to, a);
        four_over(to + 4, b);
        four_over(to + 8, c);
        four_over(to + 12, d);
    }
}

static void row_over(Pixel *to, const Pixel *from, int width) {
    int x = 0;
    for (; x + 16 <= width; x += 16)
        sixteen_over(to + x, from + x);
    for (; x + 4 <= width; x += 4)
        four_over(to + x, load(from + x));
    if (x < width && width >= 4) { // the last four, with those already done made clear
        Ints4 wanted = (Ints4){4, 3, 2, 1} <= width - x;
        four_over(to + width - 4, load(from + width - 4) & (Pixels4)wanted);
        return;
    }
    for (; x < width; x++)
        to[x] = over((Pixels4){from[x]}, (Pixels4){to[x]})[0];
}

void blend_over(PixelRows to, PixelPoint size, PixelRows from) {
    for (int y = 0; y < size.y; y++)
        row_over(to.first + y * to.stride, from.first + y * from.stride, size.x);
}

void blend_fill(PixelRows to, PixelPoint size, Pixel opaque) {
    Pixels4 four = {opaque, opaque, opaque, opaque};
    for (int y = 0; y < size.y; y++) {
        Pixel *row = to.first + y * to.stride;
        int x = 0;
        for (; x + 16 <= size.x; x += 16)
            for (int i = 0; i < 16; i += 4)
                store(row + x + i, four);
        for (; x < size.x; x++)
            row[x] = opaque;
    }
}
