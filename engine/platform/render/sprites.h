// Draws an image by making a stamp of it at the size, angle and tint that it is shown in.
#pragma once

#include "platform/image/images.h"
#include "platform/render/blit_list.h"

void sprites_paint(Images *images, Sheet *sheet, const ImageShape *shape);
