#include "runtime/record/recording_format.h"

const char *const INPUT_KIND_NAMES[] = {
    [INPUT_PRESS] = "press",     [INPUT_DOWN] = "down",     [INPUT_UP] = "up",
    [INPUT_POINTER] = "pointer", [INPUT_CHANGE] = "change", [INPUT_RESTART] = "restart",
    [INPUT_BEST] = "best",       [INPUT_DATA] = "data",     [INPUT_TEXT] = "text",
};

const char *const SOURCE_KIND_NAMES[] = {
    [SOURCE_GAME] = "game", [SOURCE_MODULE] = "module", [SOURCE_DATA] = "data"};

void recording_free(Recording *recording) {
    setup_release(recording->setup);
    input_log_free(&recording->data);
    input_log_free(&recording->log);
    ARRAY_FREE(&recording->checks);
    *recording = (Recording){0};
}

GameStart recording_start(const Recording *recording) {
    return (GameStart){recording->setup,       recording->seed,
                       recording->start_score, &recording->data,
                       .from_recording = true, .tolerant = !recording->can_verify};
}
