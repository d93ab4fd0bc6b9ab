// Plays a session in a window, with the studio around it, until the user quits.
#pragma once

#include "platform/retry.h"

typedef struct {
    int64_t frames;            // quits after this many; 0 is no limit
    bool uncapped;             // one tick a frame, without waiting
    bool player;               // player mode, in place of the studio
    const char *screenshot;    // where to save the last frame, or NULL
    const char *tool;          // a studio tool to open at the start, or NULL
    const char *tool_argument; // for that tool, or NULL
    Retry *retry;              // if the session is a stand-in; otherwise NULL
} AppOptions;

// Ctrl+C and a request to terminate quit as closing the window does. The caller finishes the
// session afterwards.
bool app_run(Session *session, const AppOptions *options, Error *error);
