// Which tools a window has. The studio has nearly all of them, a player only what a game needs
// around it, and a lesson in player mode keeps those that it teaches with.
#pragma once

#include "studio/shell/tool.h"

typedef enum {
    ROLE_ABSENT,  // none of its hooks runs
    ROLE_KEYLESS, // it works, and has no keys
    ROLE_WHOLE,
} ToolRole;

ToolRole tool_role(const Studio *studio, const Tool *tool);
