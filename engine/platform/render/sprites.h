// Draws an image in software, by making a bitmap of it at the size, angle and tint that it is shown
// in.
#pragma once

#include "platform/image/images.h"
#include "platform/render/blit_list.h"

void sprites_paint(Images *images, BlitList *blits, const ImageShape *shape);
