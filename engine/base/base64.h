// Bytes as text that is safe in JSON, URLs and chat: RFC 4648's URL alphabet, without padding.
#pragma once

#include "base/text.h"

// Each appends to its first argument.
void base64_encode(Text *text, const void *bytes, size_t length);
// False at a character that is not in the alphabet.
bool base64_decode(Text *bytes, const char *text, size_t length);
