// The volume, from 0 to 1, which tool_sound.c keeps and remembers.
#pragma once

#include "studio/shell/tool.h"

double sound_volume(const Studio *studio);
void sound_set_volume(Studio *studio, double volume);
