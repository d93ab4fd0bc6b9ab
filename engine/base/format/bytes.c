#include "base/format/bytes.h"

#include <string.h>

bool bytes_match(const Text *bytes, uint64_t at, const char *mark) {
    return at + strlen(mark) <= bytes->length && memcmp(bytes->bytes + at, mark, strlen(mark)) == 0;
}

uint64_t bytes_little_endian(const Text *bytes, uint64_t at, size_t size) {
    uint64_t number = 0;
    for (size_t i = size; i-- > 0 && at + size <= bytes->length;)
        number = number << 8U | (uint8_t)bytes->bytes[at + i];
    return number;
}

uint64_t bytes_big_endian(const Text *bytes, uint64_t at, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size && at + size <= bytes->length; i++)
        number = number << 8U | (uint8_t)bytes->bytes[at + i];
    return number;
}

void bytes_add_little_endian(Text *bytes, size_t size, uint64_t number) {
    for (; size > 0; size--, number >>= 8U)
        text_add(bytes, &(uint8_t){(uint8_t)number}, 1);
}
