// Where a bot or a search sends its presses. They are ordinary inputs, so a session records them.
#pragma once

#include "runtime/session/session.h"

typedef struct {
    void *context;
    bool (*enter)(void *context, const Input *input, Error *error);
} InputSink;

InputSink game_sink(Game *game);
InputSink session_sink(Session *session);
