// Chooses a few colours to stand for many. The flat colours of a game's art come out exact, and the
// rest of the palette goes to its gradients and edges.
#pragma once

#include "platform/render/pixels.h"

enum { PALETTE_COLORS = 255, PALETTE_BINS = 1 << 18 };

// Zeroed, it has seen nothing. It is too large for the stack.
typedef struct {
    Pixel colors[PALETTE_COLORS];
    struct {
        Pixel commonest;
        uint32_t lead; // of that over the others, as in a vote for a majority
        uint32_t count;
    } bins[PALETTE_BINS];
    uint8_t nearest[PALETTE_BINS]; // 1 more than the index of a colour, or 0 if not yet known
} Palette;

void palette_sample(Palette *palette, const Pixel *pixels, size_t count);
// Sets `colors` from the samples.
void palette_choose(Palette *palette);
// Gives the index of the nearest colour for each pixel.
void palette_map(Palette *palette, const Pixel *pixels, size_t count, uint8_t *indices);
