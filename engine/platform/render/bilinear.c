#include "platform/render/bilinear.h"

// A square of this side at a time keeps its source in the processor's cache, at any angle.
enum { BLOCK_SIDE = 64 };
// Positions have this many bits after the point, and weights use the first few of them.
enum { FRACTION_BITS = 24, WEIGHT_BITS = 7, WHOLE_WEIGHT = 1 << WEIGHT_BITS };

typedef uint8_t FourPixels __attribute__((vector_size(16)));
typedef uint16_t FourWide __attribute__((vector_size(32)));
typedef uint16_t Pair __attribute__((vector_size(16))); // the channels of two pixels
typedef uint64_t PairHalves __attribute__((vector_size(16)));

typedef struct {
    const Pixel *pixels;
    int64_t width, height, stride;
} Texels;

static Pair mixed(Pair first, Pair second, int64_t position) {
    uint16_t weight =
        (uint16_t)((uint64_t)position >> (FRACTION_BITS - WEIGHT_BITS) & (WHOLE_WEIGHT - 1));
    return ((first << WEIGHT_BITS) + (second - first) * weight + WHOLE_WEIGHT / 2) >> WEIGHT_BITS;
}

static Pixel blended(const Pixel upper[2], const Pixel lower[2], int64_t x, int64_t y) {
    uint64_t top = 0, bottom = 0;
    memcpy(&top, upper, sizeof top);
    memcpy(&bottom, lower, sizeof bottom);
    FourWide wide = __builtin_convertvector((FourPixels)(PairHalves){top, bottom}, FourWide);
    Pair rows[2];
    memcpy(rows, &wide, sizeof rows);
    Pair columns = mixed(rows[0], rows[1], y),
         right = (Pair)(PairHalves){((PairHalves)columns)[1], 0};
    uint64_t channels = ((PairHalves)mixed(columns, right, x))[0];
    channels = (channels | channels >> 8U) & 0x0000FFFF0000FFFFU;
    return (Pixel)(channels | channels >> 16U);
}

static Pixel texel_or_clear(const Texels *from, int64_t x, int64_t y) {
    return x >= 0 && y >= 0 && x < from->width && y < from->height
               ? from->pixels[y * from->stride + x]
               : 0;
}

static Pixel sample(const Texels *from, int64_t x, int64_t y) {
    int64_t left = x >> FRACTION_BITS, top = y >> FRACTION_BITS;
    if ((uint64_t)left < (uint64_t)from->width - 1 && (uint64_t)top < (uint64_t)from->height - 1) {
        const Pixel *upper = from->pixels + top * from->stride + left;
        return blended(upper, upper + from->stride, x, y);
    }
    if (left < -1 || top < -1 || left >= from->width || top >= from->height)
        return 0;
    Pixel upper[] = {texel_or_clear(from, left, top), texel_or_clear(from, left + 1, top)};
    Pixel lower[] = {texel_or_clear(from, left, top + 1), texel_or_clear(from, left + 1, top + 1)};
    return blended(upper, lower, x, y);
}

static int64_t fixed(double number) {
    return (int64_t)(number * (1 << FRACTION_BITS));
}

void bilinear_draw(pixman_image_t *from, pixman_image_t *to,
                   const struct pixman_f_transform *transform) {
    const Texels texels = {pixman_image_get_data(from), pixman_image_get_width(from),
                           pixman_image_get_height(from),
                           pixman_image_get_stride(from) / (int)sizeof(Pixel)};
    const double(*m)[3] = transform->m;
    int width = pixman_image_get_width(to), height = pixman_image_get_height(to);
    int64_t step_x = fixed(m[0][0]), step_y = fixed(m[1][0]);
    for (int top = 0; top < height; top += BLOCK_SIDE) {
        for (int left = 0; left < width; left += BLOCK_SIDE) {
            for (int row = top; row < int_min(top + BLOCK_SIDE, height); row++) {
                int64_t x = fixed(m[0][0] * (left + 0.5) + m[0][1] * (row + 0.5) + m[0][2] - 0.5);
                int64_t y = fixed(m[1][0] * (left + 0.5) + m[1][1] * (row + 0.5) + m[1][2] - 0.5);
                Pixel *pixels = bitmap_row(to, row);
                for (int i = left; i < int_min(left + BLOCK_SIDE, width);
                     i++, x += step_x, y += step_y)
                    pixels[i] = sample(&texels, x, y);
            }
        }
    }
}
