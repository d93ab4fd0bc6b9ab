// From tool_share.c.
#pragma once

#include "studio/shell/tool.h"

// Appends the link to the game as it stands, or its code if no site is known.
bool sharing_link(Studio *studio, Text *link, Error *error);
