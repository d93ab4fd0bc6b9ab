// What can be wrong with a script's JSON, and what to tell a person whose JSON does not parse.
#pragma once

#include "base/common.h"

// The most that a script may read or save.
#define MAX_JSON_BYTES (4 * MEBIBYTE)
enum { MAX_JSON_DEPTH = 100 };

// Names the likely slip behind one of Jansson's messages, or else gives that message.
const char *json_fault_cause(const char *message);
