#include "base/format/base64.h"

#include "base/memory.h"

#include <string.h>

static const char ALPHABET[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

void base64_encode(Text *text, const void *bytes, size_t length) {
    uint32_t bits = 0, count = 0;
    for (size_t i = 0; i < length; i++) {
        bits = bits << 8U | ((const uint8_t *)bytes)[i];
        for (count += 8; count >= 6; count -= 6)
            text_add(text, &ALPHABET[bits >> (count - 6) & 63U], 1);
    }
    if (count)
        text_add(text, &ALPHABET[bits << (6 - count) & 63U], 1);
}

enum { PASSED_OVER = 64, REFUSED };

// `last_two` are the digits 62 and 63.
static size_t decode(uint8_t *bytes, const char *text, size_t length, const char *last_two,
                     const char *passed_over) {
    uint8_t digits[UINT8_MAX + 1];
    memset(digits, REFUSED, sizeof digits);
    for (uint8_t digit = 0; digit < 64; digit++)
        digits[(uint8_t)(digit < 62 ? ALPHABET[digit] : last_two[digit - 62])] = digit;
    for (; *passed_over; passed_over++)
        digits[(uint8_t)*passed_over] = PASSED_OVER;
    size_t written = 0;
    for (uint32_t bits = 0, count = 0; length > 0; length--) {
        uint8_t digit = digits[(uint8_t)*text++];
        if (digit == REFUSED)
            return SIZE_MAX;
        if (digit == PASSED_OVER)
            continue;
        bits = bits << 6U | digit;
        count += 6;
        if (count >= 8) {
            count -= 8;
            bytes[written++] = (uint8_t)(bits >> count);
        }
    }
    return written;
}

bool base64_decode(Text *bytes, const char *text, size_t length) {
    uint8_t *decoded = memory_resize(NULL, length + 1);
    size_t count = decode(decoded, text, length, "-_", "");
    if (count != SIZE_MAX)
        text_add(bytes, decoded, count);
    memory_free(decoded);
    return count != SIZE_MAX;
}

size_t base64_read(uint8_t *bytes, const char *text, size_t length) {
    return decode(bytes, text, length, "+/", "= \t\r\n\\");
}
