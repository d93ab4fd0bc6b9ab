#include "base/text.h"

#include "base/memory.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *text_extend(Text *text, size_t length) {
    if (text->length + length >= text->capacity)
        text->bytes = array_grow(text->bytes, &text->capacity, text->length + length + 1, 1);
    text->length += length;
    text->bytes[text->length] = '\0';
    return text->bytes + text->length - length;
}

void text_add(Text *text, const void *bytes, size_t length) {
    char *end = text_extend(text, length);
    if (length)
        memcpy(end, bytes, length);
}

void text_add_string(Text *text, const char *string) {
    text_add(text, string, strlen(string));
}

void text_add_format(Text *text, const char *format, ...) {
    char brief[256];
    va_list first, again;
    va_start(first, format);
    va_copy(again, first);
    int length = vsnprintf(brief, sizeof brief, format, first);
    if (length >= (int)sizeof brief)
        vsnprintf(text_extend(text, (size_t)length), (size_t)length + 1, format, again);
    else if (length > 0)
        text_add(text, brief, (size_t)length);
    va_end(again);
    va_end(first);
}

static bool is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character < 0xA0);
}

void text_add_printable(Text *text, const char *string) {
    while (*string) {
        const char *start = string;
        uint32_t character = utf8_next(&string);
        if (character == UTF8_INVALID && string == start + 1)
            text_add_format(text, "\\x%02X", (unsigned char)*start);
        else if (is_control(character) && character != '\t' && character != '\n')
            text_add_format(text, "\\x%02X", (unsigned)character);
        else
            text_add(text, start, (size_t)(string - start));
    }
}

// How many bytes at the start are ASCII that JSON takes as it is.
static size_t count_plain(const char *string) {
    const unsigned char *end = (const unsigned char *)string;
    while (*end >= ' ' && *end < 0x7F && *end != '"' && *end != '\\')
        end++;
    return (size_t)((const char *)end - string);
}

static void add_json_character(Text *text, const char **cursor) {
    const char *start = *cursor;
    uint32_t character = utf8_next(cursor);
    if (character == '\n')
        text_add_string(text, "\\n");
    else if (is_control(character) || character == UTF8_INVALID)
        text_add_format(text, "\\u%04x", (unsigned)character);
    else if (character == '"' || character == '\\')
        text_add_format(text, "\\%c", *start);
    else
        text_add(text, start, (size_t)(*cursor - start));
}

void text_add_json_string(Text *text, const char *string) {
    text_add(text, "\"", 1);
    while (*string) {
        size_t plain = count_plain(string);
        text_add(text, string, plain);
        string += plain;
        if (*string)
            add_json_character(text, &string);
    }
    text_add(text, "\"", 1);
}

void text_add_csv_cell(Text *text, const char *string) {
    Text cell = {0};
    if (*string && strchr("=+-@\t\n", *string))
        text_add_string(&cell, "'");
    text_add_printable(&cell, string);
    const char *quote = strpbrk(text_string(&cell), "\",;\n") ? "\"" : "";
    text_add_string(text, quote);
    for (size_t i = 0; i < cell.length; i++) {
        if (cell.bytes[i] == '"')
            text_add_string(text, "\"");
        text_add(text, &cell.bytes[i], 1);
    }
    text_add_string(text, quote);
    text_free(&cell);
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

bool text_equal(const Text *a, const Text *b) {
    return a->length == b->length && memcmp(text_string(a), text_string(b), a->length) == 0;
}

void text_clear(Text *text) {
    text->length = 0;
    if (text->bytes)
        text->bytes[0] = '\0';
}

void text_free(Text *text) {
    memory_free(text->bytes);
    *text = (Text){0};
}

static bool is_continuation(char byte) {
    return ((unsigned char)byte & 0xC0U) == 0x80;
}

static void drop_split_character(char *string, size_t length) {
    while (length > 0 && is_continuation(string[length - 1]))
        length--;
    if (length == 0)
        return;
    const char *last = &string[length - 1];
    if (utf8_next(&last) == UTF8_INVALID)
        string[length - 1] = '\0';
}

bool string_format_list(char *buffer, size_t size, const char *format, va_list arguments) {
    int length = vsnprintf(buffer, size, format, arguments);
    if (length >= 0 && (size_t)length < size)
        return true;
    drop_split_character(buffer, strlen(buffer));
    return false;
}

bool string_format(char *buffer, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool whole = string_format_list(buffer, size, format, arguments);
    va_end(arguments);
    return whole;
}

bool string_append(char *buffer, size_t size, const char *format, ...) {
    size_t used = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    bool whole = string_format_list(buffer + used, size - used, format, arguments);
    va_end(arguments);
    return whole;
}

void string_replace(char *string, const char *set, char replacement) {
    for (; (string = strpbrk(string, set)); string++)
        *string = replacement;
}

bool string_equal(const char *a, const char *b) {
    return *a == *b && strcmp(a, b) == 0; // most that differ do so at once
}

bool string_equal_any_case(const char *a, const char *b) {
    while (*a && tolower((unsigned char)*a) == tolower((unsigned char)*b))
        a++, b++;
    return !*a && !*b;
}

bool string_starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool string_ends_with_any_case(const char *string, const char *suffix) {
    size_t length = strlen(string), suffix_length = strlen(suffix);
    return length >= suffix_length &&
           string_equal_any_case(string + length - suffix_length, suffix);
}

bool string_is_one_of(const char *string, const char *const *choices) {
    while (*choices && !string_equal_any_case(string, *choices))
        choices++;
    return *choices;
}

bool string_ends_with_one_of(const char *string, const char *const *suffixes) {
    while (*suffixes && !string_ends_with_any_case(string, *suffixes))
        suffixes++;
    return *suffixes;
}

char *string_trim(char *string) {
    while (isspace((unsigned char)*string))
        string++;
    size_t length = strlen(string);
    while (length > 0 && isspace((unsigned char)string[length - 1]))
        length--;
    string[length] = '\0';
    return string;
}

const char *string_skip_bom(const char *string) {
    return string_starts_with(string, "\xEF\xBB\xBF") ? string + 3 : string;
}

uint32_t utf8_next(const char **cursor) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const char *bytes = (*cursor)++;
    uint32_t lead = (unsigned char)bytes[0];
    if (lead < 0x80)
        return lead;
    if (lead < 0xC0 || lead >= 0xF8)
        return UTF8_INVALID;
    unsigned following = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    uint32_t character = lead & (0x3FU >> following);
    for (unsigned i = 1; i <= following; i++) {
        if (!is_continuation(bytes[i]))
            return UTF8_INVALID;
        character = character << 6U | ((unsigned char)bytes[i] & 0x3FU);
    }
    bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < least[following] || character > 0x10FFFF || surrogate)
        return UTF8_INVALID;
    *cursor += following;
    return character;
}

bool utf8_is_text(const char *bytes, size_t length) {
    for (const char *next = bytes; next < bytes + length;) {
        const char *start = next;
        if (!*next || (utf8_next(&next) == UTF8_INVALID && next == start + 1))
            return false;
    }
    return true;
}

NumberText number_text(double number) {
    NumberText result;
    if (fabs(number) < 1e15 && number == floor(number)) {
        snprintf(result.text, sizeof result.text, "%lld", (long long)number);
        return result;
    }
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(result.text, sizeof result.text, "%.*g", digits, number);
        if (strtod(result.text, NULL) == number)
            break;
    }
    return result;
}

NumberText hash_text(uint64_t hash) {
    NumberText result;
    snprintf(result.text, sizeof result.text, "%016llx", (unsigned long long)hash);
    return result;
}

bool number_parse(const char *string, double *number) {
    char *end;
    *number = strtod(string, &end);
    return end != string && !*end && isfinite(*number);
}

void number_normalise(char *typed) {
    static const char MINUS[] = "\u2212";
    if (string_starts_with(typed, MINUS)) {
        *typed = '-';
        memmove(typed + 1, typed + strlen(MINUS), strlen(typed) - strlen(MINUS) + 1);
    }
    char *comma = strchr(typed, ',');
    size_t sign = strspn(typed, "+-"), whole = strspn(typed + sign, "0123456789");
    if (!comma || (whole >= 1 && whole <= 3 && typed[sign] != '0' && strlen(comma + 1) == 3))
        return;
    *comma = '.';
    if (!number_parse(typed, &(double){0}))
        *comma = ',';
}
