// Bytes as text that is safe in JSON, URLs and chat: RFC 4648's URL alphabet, without padding.
#pragma once

#include "base/text.h"

// Each appends to its first argument.
void base64_encode(Text *text, const void *bytes, size_t length);
// False at a character that is not in the alphabet.
bool base64_decode(Text *bytes, const char *text, size_t length);

// Reads the standard alphabet instead, as files hold it: with padding, white space and JSON's
// backslashes. `bytes` needs room for 3/4 of `length`. Gives how many there are, or SIZE_MAX.
size_t base64_read(uint8_t *bytes, const char *text, size_t length);
