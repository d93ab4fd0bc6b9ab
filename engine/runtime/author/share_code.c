// A code is "pipit1-" and then letters and digits alone, which no chat program takes for markup.
// They spell a header (the length, then a check), and the deflated fields. Each field is a letter,
// its text and a NUL.
#include "runtime/author/share.h"

#include "files/locate.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#define PREFIX "pipit"
#define MAX_FIELD_BYTES MEBIBYTE

enum {
    FIELD_GAME = 'g',
    FIELD_VALUE = 'v',
    FIELD_SEED = 's',
    FIELD_SCORE = 'p',
    FIELD_LEVEL = 'l'
};
enum { LENGTH_BYTES = 2, CHECK_BYTES = 3, HEADER_BYTES = LENGTH_BYTES + CHECK_BYTES };
enum { MAX_GAMES = 64, MAX_VALUES = 5000 };

// Base 62, eight bytes at a time.

enum { BASE = 62, GROUP_BYTES = 8, GROUP_DIGITS = 11 };
static const char DIGITS[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

static size_t digits_for(size_t bytes) {
    return (bytes * GROUP_DIGITS + GROUP_BYTES - 1) / GROUP_BYTES;
}

static size_t group_at(size_t start, size_t total) {
    return total - start < GROUP_BYTES ? total - start : GROUP_BYTES;
}

static uint64_t read_number(const char *bytes, size_t count) {
    uint64_t number = 0;
    while (count--)
        number = number << 8U | (uint8_t)bytes[count];
    return number;
}

static void add_number(Text *bytes, uint64_t number, size_t count) {
    for (; count--; number >>= 8U)
        text_add(bytes, &(uint8_t){(uint8_t)number}, 1);
}

static void add_digits(Text *code, const Text *bytes) {
    for (size_t start = 0; start < bytes->length; start += GROUP_BYTES) {
        size_t count = group_at(start, bytes->length);
        uint64_t group = read_number(bytes->bytes + start, count);
        for (size_t i = 0; i < digits_for(count); i++, group /= BASE)
            text_add(code, &DIGITS[group % BASE], 1);
    }
}

// There must be enough digits for `total` bytes.
static void read_digits(const char *digits, size_t total, Text *bytes) {
    text_clear(bytes);
    for (size_t start = 0; start < total; start += GROUP_BYTES, digits += GROUP_DIGITS) {
        size_t count = group_at(start, total);
        uint64_t group = 0;
        for (size_t i = digits_for(count); i--;)
            group = group * BASE + (uint64_t)(strchr(DIGITS, digits[i]) - DIGITS);
        add_number(bytes, group, count);
    }
}

static uint64_t check_of(const char *bytes, size_t length) {
    return crc32_z(0, (const Bytef *)bytes, length) & ((1U << 8U * CHECK_BYTES) - 1);
}

// Encoding.

static void add_field(Text *fields, char letter, const char *text) {
    text_add(fields, &letter, 1);
    text_add(fields, text, strlen(text) + 1);
}

static void add_level(Text *fields, const char *json) {
    text_add(fields, &(char){FIELD_LEVEL}, 1);
    bool quoted = false, escaped = false;
    for (; *json; json++) {
        if (quoted || !isspace((unsigned char)*json))
            text_add(fields, json, 1);
        quoted = quoted != (*json == '"' && !escaped);
        escaped = *json == '\\' && !escaped;
    }
    text_add(fields, "", 1);
}

static void add_fields(Text *fields, const Share *share) {
    for (size_t i = 0; i < share->games.count; i++)
        add_field(fields, FIELD_GAME, share->games.items[i]);
    for (size_t i = 0; i < share->settings.count; i++) {
        const Setting *setting = &share->settings.items[i];
        add_field(fields, FIELD_VALUE,
                  path_format("%s=%s", setting->name.text, setting->value.text).text);
    }
    if (share->has_seed)
        add_field(fields, FIELD_SEED, path_format("%" PRIu64, share->seed).text);
    if (share->start_score != 0)
        add_field(fields, FIELD_SCORE, number_text(share->start_score).text);
    if (share->data.count)
        add_level(fields, share->data.items[0].input.text);
}

// Runs a zlib stream to its end, or until it has given more than `limit` bytes.
static bool pump(z_stream *stream, int (*work)(z_stream *, int), size_t limit, Text *output) {
    int status = Z_OK;
    while (status == Z_OK && output->length <= limit) {
        Bytef chunk[4096];
        stream->next_out = chunk;
        stream->avail_out = sizeof chunk;
        status = work(stream, work == deflate ? Z_FINISH : Z_NO_FLUSH);
        text_add(output, chunk, sizeof chunk - stream->avail_out);
    }
    stream->next_out = NULL;
    return status == Z_STREAM_END && output->length <= limit;
}

static bool squeeze(const Text *fields, Text *squeezed) {
    z_stream stream = {.next_in = (const Bytef *)fields->bytes, .avail_in = (uInt)fields->length};
    deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    bool fits = pump(&stream, deflate, MAX_CODE_LENGTH / GROUP_DIGITS * GROUP_BYTES - 16, squeezed);
    deflateEnd(&stream);
    return fits;
}

static bool add_code(Text *code, const Text *fields) {
    Text squeezed = {0}, bytes = {0};
    bool fits = fields->length <= MAX_FIELD_BYTES && squeeze(fields, &squeezed);
    if (fits) {
        add_number(&bytes, squeezed.length, LENGTH_BYTES);
        add_number(&bytes, check_of(squeezed.bytes, squeezed.length), CHECK_BYTES);
        text_add(&bytes, squeezed.bytes, squeezed.length);
        text_add_format(code, PREFIX "%d-", SHARE_VERSION);
        add_digits(code, &bytes);
    }
    text_free(&squeezed);
    text_free(&bytes);
    return fits;
}

bool share_encode(const Share *share, Text *code, Error *error) {
    Text fields = {0};
    add_fields(&fields, share);
    bool fits = add_code(code, &fields);
    text_free(&fields);
    return fits ||
           FAIL(error, "too much for a share code, whose limit is %d characters", MAX_CODE_LENGTH);
}

// Decoding.

static bool damaged(Error *error) {
    return FAIL(error, "the share code is damaged: a character in it is wrong; copy it again");
}

// A code means the shipped game, even where a script of the same name lies in the working folder.
static bool read_game(Share *share, const char *name, Error *error) {
    Path script, nearby;
    if (share->games.count == MAX_GAMES)
        return FAIL(error, "the share code names more than the limit of %d games", MAX_GAMES);
    if (!locate_shipped_game(name, &script, error))
        return FAIL(error, "the share code is for '%.80s', which this Pipit does not ship", name);
    bool plain = locate_game(name, NULL, &nearby, error) && string_equal(nearby.text, script.text);
    *ARRAY_PUSH(&share->games) = memory_copy_string(plain ? name : script.text);
    return true;
}

static bool read_value(Share *share, const char *text, Error *error) {
    Setting setting;
    if (share->settings.count == MAX_VALUES)
        return FAIL(error, "the share code has more than the limit of %d values", MAX_VALUES);
    if (!setting_parse(text, &setting, error))
        return damaged(error);
    settings_put(&share->settings, setting);
    return true;
}

static bool read_field(Share *share, char letter, const char *text, Error *error) {
    char *end = NULL;
    switch (letter) {
    case FIELD_GAME:
        return read_game(share, text, error);
    case FIELD_VALUE:
        return read_value(share, text, error);
    case FIELD_SEED:
        share->has_seed = true;
        share->seed = strtoull(text, &end, 10);
        return (end != text && !*end) || damaged(error);
    case FIELD_SCORE:
        return (number_parse(text, &share->start_score) && share->start_score >= 0 &&
                share->start_score <= WORLD_LIMIT) ||
               damaged(error);
    case FIELD_LEVEL:
        share_set_level(share, text);
        return true;
    default:
        return damaged(error);
    }
}

static bool read_fields(Share *share, const char *squeezed, size_t length, Error *error) {
    Text fields = {0};
    z_stream stream = {.next_in = (const Bytef *)squeezed, .avail_in = (uInt)length};
    inflateInit2(&stream, -MAX_WBITS);
    bool read = pump(&stream, inflate, MAX_FIELD_BYTES, &fields) || damaged(error);
    inflateEnd(&stream);
    if (fields.length > MAX_FIELD_BYTES)
        read = FAIL(error, "the share code unpacks to more than the limit of %zu MB",
                    MAX_FIELD_BYTES / MEBIBYTE);
    for (size_t at = 0; read && at < fields.length; at += strlen(fields.bytes + at) + 1)
        read = read_field(share, fields.bytes[at], fields.bytes + at + 1, error);
    text_free(&fields);
    return read && (share->games.count || damaged(error));
}

static bool read_bytes(const Text *digits, Text *bytes, Error *error) {
    if (digits->length < GROUP_DIGITS)
        return FAIL(error, "the share code is cut off; copy all of it");
    read_digits(digits->bytes, GROUP_BYTES, bytes);
    size_t length = read_number(bytes->bytes, LENGTH_BYTES);
    size_t needed = digits_for(HEADER_BYTES + length);
    if (digits->length > MAX_CODE_LENGTH)
        return FAIL(error, "the share code is longer than the limit of %d characters",
                    MAX_CODE_LENGTH);
    if (digits->length < needed)
        return FAIL(
            error, "the share code is cut off or mistyped: it lacks %zu characters; copy all of it",
            needed - digits->length);
    read_digits(digits->bytes, HEADER_BYTES + length, bytes);
    return read_number(bytes->bytes + LENGTH_BYTES, CHECK_BYTES) ==
               check_of(bytes->bytes + HEADER_BYTES, length) ||
           damaged(error);
}

static void keep_only(const char *text, bool dashes, Text *kept) {
    for (; *text; text++)
        if (isalnum((unsigned char)*text) || (dashes && *text == '-'))
            text_add(kept, text, 1);
}

// The version, or 0 if no code starts here. A phone may have given it a capital.
static long version_at(const char *text, const char **rest) {
    for (const char *prefix = PREFIX; *prefix; prefix++)
        if (tolower((unsigned char)*text++) != *prefix)
            return 0;
    const char *end = text + strspn(text, "0123456789");
    *rest = end + (*end == '-');
    return *end == '-' && end > text ? strtol(text, NULL, 10) : 0;
}

bool share_is_code(const char *text) {
    Text kept = {0};
    keep_only(text, true, &kept);
    const char *rest;
    bool is_code = version_at(text_string(&kept), &rest) && !strpbrk(text, "/\\") &&
                   !strstr(text, ".lua") && !strstr(text, ".zip");
    text_free(&kept);
    return is_code;
}

bool share_decode(const char *text, Share *share, Error *error) {
    *share = (Share){0};
    Text kept = {0}, digits = {0}, bytes = {0};
    keep_only(text, true, &kept);
    const char *rest = "";
    long version = 0;
    for (size_t i = 0; i < kept.length && !version; i++)
        version = version_at(kept.bytes + i, &rest);
    keep_only(rest, false, &digits);
    bool read = false;
    if (!version)
        error_set(error, ERROR_FAULT, "that is not a share code, which starts with " PREFIX "%d-",
                  SHARE_VERSION);
    else if (version > SHARE_VERSION)
        error_set(error, ERROR_FAULT, "the share code is from a newer Pipit; update to play it");
    else
        read = read_bytes(&digits, &bytes, error) &&
               read_fields(share, bytes.bytes + HEADER_BYTES, bytes.length - HEADER_BYTES, error);
    text_free(&kept);
    text_free(&digits);
    text_free(&bytes);
    return read;
}
