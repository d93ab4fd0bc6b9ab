// Reads a recording and, if it is accepted, plays the start of it.
#include "play.h"
#include "runtime/record/recording_format.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {0};
    text_add(&text, data, size);
    Landmarks landmarks = landmarks_for("run.json");
    Recording recording = {0};
    if (recording_parse(&text, &landmarks, &recording, &(Error){0}))
        play_briefly(&(Launch){.playback = &recording});
    recording_free(&recording);
    text_free(&text);
    return 0;
}
