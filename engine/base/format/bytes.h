// Reading and writing the fields of a binary format, in a Text.
#pragma once

#include "base/text.h"

// Whether the bytes of `mark` stand at that offset.
bool bytes_match(const Text *bytes, uint64_t at, const char *mark);
// A number of `size` bytes. It reads as 0 if it would run past the end.
uint64_t bytes_little_endian(const Text *bytes, uint64_t at, size_t size);
uint64_t bytes_big_endian(const Text *bytes, uint64_t at, size_t size);
void bytes_add_little_endian(Text *bytes, size_t size, uint64_t number);
