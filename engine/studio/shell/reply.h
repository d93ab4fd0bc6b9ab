// A tool answers a script's `send` with data, which is an input like any other, and is recorded.
#pragma once

#include "studio/shell/tool.h"

void reply(Studio *studio, const char *key, const char *json);
void reply_with_text(Studio *studio, const char *key, const char *text);
