// Makes a tile map of the input, and lets bodies loose in it.
#include "build_info.h"
#include "play.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {0}, json = {0};
    text_add(&text, data, size);
    text_add_json_string(&json, text.bytes);
    play_level(PIPIT_SOURCE_DIR "/tests/fuzz/map.lua", json.bytes);
    text_free(&json);
    text_free(&text);
    return 0;
}
