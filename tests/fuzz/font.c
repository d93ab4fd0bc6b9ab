// Checks the input as a game's own font.
#include "files/asset_format.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text bytes = {0};
    Error error;
    text_add(&bytes, data, size);
    asset_check_bytes("own.ttf", ASSET_FONT, &bytes, &error);
    text_free(&bytes);
    return 0;
}
