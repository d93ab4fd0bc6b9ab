// A JPEG's Exif note.
#include "platform/image/decode.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    unsigned orientation = decode_orientation(bytes, length);
    if (orientation < 1 || orientation > 8)
        abort();
    return 0;
}
