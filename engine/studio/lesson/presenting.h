// Presentation mode, from tool_present.c.
#pragma once

#include "studio/shell/tool.h"

bool presenting_is_on(const Studio *studio);
void presenting_toggle(Studio *studio);
