#include "platform/capture/palette.h"

#include <math.h>

// A bin that something was seen in.
typedef struct {
    Pixel color;
    float weight;
    int distance; // to the nearest colour chosen so far
} Candidate;

// Six bits of each channel.
static uint32_t bin_of(Pixel pixel) {
    return (pixel >> 6U & 0x3F000U) | (pixel >> 4U & 0xFC0U) | (pixel >> 2U & 0x3FU);
}

// Squared, and weighted as the eye sees it.
static int distance_between(Pixel a, Pixel b) {
    int red = (int)(a >> 16U & 0xFFU) - (int)(b >> 16U & 0xFFU);
    int green = (int)(a >> 8U & 0xFFU) - (int)(b >> 8U & 0xFFU);
    int blue = (int)(a & 0xFFU) - (int)(b & 0xFFU);
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

void palette_sample(Palette *palette, const Pixel *pixels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bin = bin_of(pixels[i]);
        if (palette->bins[bin].lead == 0)
            palette->bins[bin].commonest = pixels[i];
        palette->bins[bin].lead += palette->bins[bin].commonest == pixels[i] ? 1 : UINT32_MAX;
        palette->bins[bin].count++;
    }
}

// The one that is served worst, now that `chosen` is in the palette.
static Pixel neediest(Candidate *candidates, size_t count, const Pixel *chosen) {
    Pixel best = 0;
    float most = -1;
    for (Candidate *one = candidates; one < candidates + count; one++) {
        if (chosen)
            one->distance = int_min(one->distance, distance_between(one->color, *chosen));
        float need = one->weight * (float)one->distance;
        best = need > most ? one->color : best;
        most = fmaxf(need, most);
    }
    return best;
}

void palette_choose(Palette *palette) {
    ARRAY(Candidate) seen = {0};
    for (size_t bin = 0; bin < PALETTE_BINS; bin++)
        if (palette->bins[bin].count)
            *ARRAY_PUSH(&seen) =
                (Candidate){palette->bins[bin].commonest,
                            powf((float)palette->bins[bin].count, 0.7F), INT32_MAX};
    for (size_t i = 0; i < PALETTE_COLORS; i++)
        palette->colors[i] = neediest(seen.items, seen.count, i ? &palette->colors[i - 1] : NULL);
    ARRAY_FREE(&seen);
}

static uint8_t search(const Palette *palette, Pixel pixel) {
    int best = 0, least = INT32_MAX;
    for (int i = 0; i < PALETTE_COLORS; i++) {
        int distance = distance_between(palette->colors[i], pixel);
        best = distance < least ? i : best;
        least = int_min(distance, least);
    }
    return (uint8_t)best;
}

void palette_map(Palette *palette, const Pixel *pixels, size_t count, uint8_t *indices) {
    for (size_t i = 0; i < count; i++) {
        uint8_t *nearest = &palette->nearest[bin_of(pixels[i])];
        if (!*nearest)
            *nearest = (uint8_t)(search(palette, pixels[i]) + 1);
        indices[i] = (uint8_t)(*nearest - 1);
    }
}
