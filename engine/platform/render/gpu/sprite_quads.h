// Draws an image as quads that the GPU scales, turns and tints.
//
// Each frame of a sheet goes into the atlas by itself, with a border that repeats its edge, or is
// clear if the image is slanted. So smoothing takes nothing from a neighbour. A large image goes in
// as a grid of cuttings, each when it first comes into view. One that is shown small is halved
// first.
#pragma once

#include "platform/render/blit_list.h"

void sprite_quads_paint(Images *images, BlitList *blits, const ImageShape *shape);
