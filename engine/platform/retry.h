// A game that did not load at the start. The window opens on a stand-in that shows the error, and
// tries the game again whenever one of its files has been saved.
#pragma once

#include "runtime/session/session.h"

// Zeroed, it waits for nothing.
typedef struct {
    const Launch *wanted; // NULL once the window has another game
    Error error;
    Hash tried, seen; // the files, when it was last tried and when they were last looked at
    double next_look;
} Retry;

// NULL if no edit could mend this error. The launch must outlive the session.
Session *retry_open(Retry *retry, const Launch *launch, const Error *error);
// Call it on every frame. With `asked`, it tries whether or not anything has changed.
void retry_poll(Retry *retry, Session *session, bool asked);
