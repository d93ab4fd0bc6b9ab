// Makes a tile map of the input, and lets bodies loose in it.
#include "build_info.h"
#include "play.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {0}, json = {0};
    text_add(&text, data, size);
    text_add_json_string(&json, text.bytes);
    InputLog level = {0};
    input_log_add(&level, 0, &(Input){INPUT_DATA, "@level", .text = json.bytes});
    const char *game = PIPIT_SOURCE_DIR "/tests/fuzz/map.lua";
    play_briefly(&(Launch){.games = {&game, 1}, .data = &level});
    input_log_free(&level);
    text_free(&json);
    text_free(&text);
    return 0;
}
