// What the targets that feed a whole game share.
#pragma once

#include "runtime/session.h"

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

static inline void play_level(const char *game, const char *json) {
    InputLog data = {0};
    input_log_add(&data, 0, &(Input){INPUT_DATA, {"@level"}, .text = json});
    play_briefly(&(Launch){.games = {&game, 1}, .data = &data});
    input_log_free(&data);
}
