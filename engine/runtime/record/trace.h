// Writes down the bodies and pipes after every tick: as CSV if the file is named so, and otherwise
// as JSON Lines.
#pragma once

#include "runtime/session/session.h"

typedef struct Trace Trace;

// Writes the present tick at once. A `live` trace can be read while it grows.
Trace *trace_open(const char *path, const Game *game, bool live, Error *error);
Driver trace_driver(Trace *trace);
// NULL is allowed. Close the session first.
bool trace_close(Trace *trace, Error *error);
