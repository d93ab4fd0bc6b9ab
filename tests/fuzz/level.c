// Gives the input to doodle as a level, if it is JSON.
#include "play.h"

#include <jansson.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {0};
    text_add(&text, data, size);
    json_t *tree = json_loads(text.bytes, 0, NULL);
    if (tree)
        play_level("doodle", text.bytes);
    json_decref(tree);
    text_free(&text);
    return 0;
}
