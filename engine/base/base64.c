#include "base/base64.h"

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

bool base64_decode(Text *bytes, const char *text, size_t length) {
    uint32_t bits = 0, count = 0;
    for (size_t i = 0; i < length; i++) {
        const char *digit = memchr(ALPHABET, text[i], sizeof ALPHABET - 1);
        if (!digit)
            return false;
        bits = bits << 6U | (uint32_t)(digit - ALPHABET);
        count += 6;
        if (count >= 8) {
            count -= 8;
            text_add(bytes, &(uint8_t){(uint8_t)(bits >> count)}, 1);
        }
    }
    return true;
}
