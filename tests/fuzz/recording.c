// Reads a recording and, if it is accepted, plays the start of it.
#include "runtime/recording_format.h"
#include "runtime/session.h"

enum { TICKS = 40 };

static void play(const Recording *recording) {
    Error error;
    Session *session = session_open(&(Launch){.playback = recording}, &error);
    if (!session)
        return;
    for (int tick = 0; tick < TICKS && session_step(session, &error);)
        tick++;
    session_close(session);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {0};
    text_add(&text, data, size);
    Landmarks landmarks = landmarks_for("run.json");
    Recording recording = {0};
    if (recording_parse(&text, &landmarks, &recording, &(Error){0}))
        play(&recording);
    recording_free(&recording);
    text_free(&text);
    return 0;
}
