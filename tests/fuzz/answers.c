// Reads the input as a pupil's file. One that is accepted must read back as it was written.
#include "runtime/answers/hand_in.h"

#include <stdlib.h>

static bool rewrite(const Text *text, Text *written) {
    HandIn hand_in;
    bool parsed = hand_in_parse(text, &hand_in, &(Error){0});
    if (parsed)
        hand_in_format(&hand_in, written);
    hand_in_free(&hand_in);
    return parsed;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {0}, once = {0}, twice = {0};
    text_add(&text, data, size);
    if (rewrite(&text, &once) &&
        (!rewrite(&once, &twice) || !string_equal(once.bytes, twice.bytes)))
        abort();
    text_free(&text);
    text_free(&once);
    text_free(&twice);
    return 0;
}
