// What the targets that feed a whole game share.
#pragma once

#include "runtime/session/session.h"

// Plays the start of a game, and draws nothing.
static inline void play_briefly(const Launch *launch) {
    Error error;
    Session *session = session_open(launch, &error);
    if (!session)
        return;
    for (int tick = 0; tick < 20 && session_step(session, &error);)
        tick++;
    session_close(session);
}
