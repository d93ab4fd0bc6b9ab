// Presentation mode, from tool_present.c.
#pragma once

#include "studio/tool.h"

bool presenting_is_on(const Studio *studio);
void presenting_toggle(Studio *studio);
