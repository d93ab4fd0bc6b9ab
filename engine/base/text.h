// Strings, which are UTF-8 everywhere.
#pragma once

#include "base/common.h"

#include <stdarg.h>

// Growing bytes, with a NUL after the last. Zeroed, it is empty.
typedef struct {
    char *bytes;
    size_t length, capacity;
} Text;

void text_add(Text *text, const void *bytes, size_t length);
void text_add_string(Text *text, const char *string);
PRINTF_LIKE(2, 3) void text_add_format(Text *text, const char *format, ...);
// Spells out control characters and bytes that are not UTF-8.
void text_add_printable(Text *text, const char *string);
void text_add_json_string(Text *text, const char *string);
// Quotes the cell, and keeps a spreadsheet from taking it for a formula.
void text_add_csv_cell(Text *text, const char *string);
const char *text_string(const Text *text);
bool text_equal(const Text *a, const Text *b);
void text_clear(Text *text);
void text_free(Text *text);

// Formats into a fixed buffer. False if the result had to be cut, which never splits a character.
PRINTF_LIKE(3, 4) bool string_format(char *buffer, size_t size, const char *format, ...);
PRINTF_LIKE(3, 0)
bool string_format_list(char *buffer, size_t size, const char *format, va_list arguments);
// The same, after what the buffer holds.
PRINTF_LIKE(3, 4) bool string_append(char *buffer, size_t size, const char *format, ...);
// Puts `replacement` for each of the characters in `set`.
void string_replace(char *string, const char *set, char replacement);
bool string_equal(const char *a, const char *b);
bool string_equal_any_case(const char *a, const char *b);
bool string_starts_with(const char *string, const char *prefix);
bool string_ends_with_any_case(const char *string, const char *suffix);
// Each ignores case, and takes a list that ends with NULL.
bool string_is_one_of(const char *string, const char *const *choices);
bool string_ends_with_one_of(const char *string, const char *const *suffixes);
// Cuts white space from both ends, in place.
char *string_trim(char *string);
const char *string_skip_bom(const char *string);

enum { UTF8_INVALID = 0xFFFD };
// Reads a character and steps past it. A stray byte reads as UTF8_INVALID.
uint32_t utf8_next(const char **cursor);
// Whether the `length` bytes before a NUL are UTF-8, with no other NUL among them.
bool utf8_is_text(const char *bytes, size_t length);

typedef struct {
    char text[32];
} NumberText;

// The fewest digits that read back as the same number.
NumberText number_text(double number);
// Sixteen hexadecimal digits.
NumberText hash_text(uint64_t hash);
// The whole string must be one finite number.
bool number_parse(const char *string, double *number);
// Respells a number as a person may type it, with a decimal comma or a true minus sign, for
// number_parse. It leaves 1,000 as it is, since that may be a thousand or one.
void number_normalise(char *typed);

// "s", unless the count is 1.
static inline const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}
