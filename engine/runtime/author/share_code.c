// A code is "pipit", its version, "-", and then letters and digits alone, which no chat program
// takes for markup. They spell a header (the length, then a check), and the deflated fields. Each
// field is a letter, its text and a NUL.
#include "runtime/author/share.h"

#include "base/format/bytes.h"
#include "files/locate.h"
#include "runtime/author/share_scripts.h"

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
    FIELD_LEVEL = 'l',
    FIELD_STEP = 't', // from version 2, as is the next
    FIELD_FILE = 'f',
};
enum { LENGTH_BYTES = 2, CHECK_BYTES = 3, HEADER_BYTES = LENGTH_BYTES + CHECK_BYTES };
enum { MAX_GAMES = 64, MAX_VALUES = 5000, MAX_FILES = 200, MAX_STEP = 10000 };

// Base 62, eight bytes at a time.

enum { BASE = 62, GROUP_BYTES = 8, GROUP_DIGITS = 11 };
static const char DIGITS[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

static size_t digits_for(size_t bytes) {
    return (bytes * GROUP_DIGITS + GROUP_BYTES - 1) / GROUP_BYTES;
}

static size_t group_at(size_t start, size_t total) {
    return total - start < GROUP_BYTES ? total - start : GROUP_BYTES;
}

static void add_digits(Text *code, const Text *bytes) {
    for (size_t start = 0; start < bytes->length; start += GROUP_BYTES) {
        size_t count = group_at(start, bytes->length);
        uint64_t group = bytes_little_endian(bytes, start, count);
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
        bytes_add_little_endian(bytes, count, group);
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
    if (share->step)
        add_field(fields, FIELD_STEP, path_format("%zu", share->step).text);
    for (size_t i = 0; i < share->files.count; i++) {
        text_add_format(fields, "%c%s", FIELD_FILE, share->files.items[i].name);
        add_field(fields, '\n', share->files.items[i].text);
    }
}

// Runs a zlib stream to its end, or until it has given more than `limit` bytes.
static bool run_stream(z_stream *stream, int (*work)(z_stream *, int), size_t limit, Text *output) {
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

static bool deflate_fields(const Text *fields, Text *deflated) {
    z_stream stream = {.next_in = (const Bytef *)fields->bytes, .avail_in = (uInt)fields->length};
    deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    bool fits =
        run_stream(&stream, deflate, MAX_CODE_LENGTH / GROUP_DIGITS * GROUP_BYTES - 16, deflated);
    deflateEnd(&stream);
    return fits;
}

static bool add_code(Text *code, int version, const Text *fields) {
    Text deflated = {0}, bytes = {0};
    bool fits = fields->length <= MAX_FIELD_BYTES && deflate_fields(fields, &deflated);
    if (fits) {
        bytes_add_little_endian(&bytes, LENGTH_BYTES, deflated.length);
        bytes_add_little_endian(&bytes, CHECK_BYTES, check_of(deflated.bytes, deflated.length));
        text_add(&bytes, deflated.bytes, deflated.length);
        text_add_format(code, PREFIX "%d-", version);
        add_digits(code, &bytes);
    }
    text_free(&deflated);
    text_free(&bytes);
    return fits;
}

// It has the oldest version that can hold it, so that it opens in as many releases as it can.
bool share_encode(const Share *share, Text *code, Error *error) {
    Text fields = {0};
    add_fields(&fields, share);
    bool fits = share->files.count <= MAX_FILES &&
                add_code(code, share->step || share->files.count ? 2 : 1, &fields);
    text_free(&fields);
    return fits || FAIL(error,
                        "too much for a code or link, whose limit is %d characters in %d "
                        "files; " SHARE_AS_A_FILE,
                        MAX_CODE_LENGTH, MAX_FILES);
}

// Decoding.

static bool damaged(Error *error) {
    return FAIL(error, "the share code is damaged: a character in it is wrong; copy it again");
}

static bool read_game(Share *share, const char *name, Error *error) {
    if (share->games.count == MAX_GAMES)
        return FAIL(error, "the share code names more than the limit of %d games", MAX_GAMES);
    string_list_add(&share->games, name);
    return true;
}

// Its name is on the first line.
static bool read_file(Share *share, const char *field, Error *error) {
    const char *text = strchr(field, '\n');
    if (share->files.count == MAX_FILES)
        return FAIL(error, "the share code has more than the limit of %d files", MAX_FILES);
    return (text && share_add_file(share, path_format("%.*s", (int)(text - field), field).text,
                                   text + 1)) ||
           FAIL(error, "the share code holds a file whose name leads out of the game");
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
    case FIELD_STEP:
        share->step = strtoul(text, &end, 10);
        return (!*end && share->step <= MAX_STEP) || damaged(error);
    case FIELD_FILE:
        return read_file(share, text, error);
    default:
        return damaged(error);
    }
}

static bool read_fields(Share *share, const char *deflated, size_t length, Error *error) {
    Text fields = {0};
    z_stream stream = {.next_in = (const Bytef *)deflated, .avail_in = (uInt)length};
    inflateInit2(&stream, -MAX_WBITS);
    bool read = run_stream(&stream, inflate, MAX_FIELD_BYTES, &fields) || damaged(error);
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
    size_t length = (size_t)bytes_little_endian(bytes, 0, LENGTH_BYTES);
    size_t needed = digits_for(HEADER_BYTES + length);
    if (digits->length > MAX_CODE_LENGTH)
        return FAIL(error, "the share code is longer than the limit of %d characters",
                    MAX_CODE_LENGTH);
    if (digits->length < needed)
        return FAIL(
            error, "the share code is cut off or mistyped: it lacks %zu characters; copy all of it",
            needed - digits->length);
    read_digits(digits->bytes, HEADER_BYTES + length, bytes);
    return bytes_little_endian(bytes, LENGTH_BYTES, CHECK_BYTES) ==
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

// What follows the '#' of a link, or NULL if the text does not start with one.
static const char *fragment_of(const char *text) {
    const char *scheme_end = strstr(text, "://"), *mark = strchr(text, '#');
    bool has_address = scheme_end && !memchr(text, '/', (size_t)(scheme_end - text));
    if (!has_address)
        return mark == text || (mark && version_at(mark + 1, &text)) ? mark + 1 : NULL;
    return mark ? mark + 1 : "";
}

bool share_is_code(const char *text) {
    Text kept = {0};
    keep_only(text, true, &kept);
    const char *rest;
    bool is_code = version_at(text_string(&kept), &rest) && !strpbrk(text, "/\\") &&
                   !strstr(text, ".lua") && !strstr(text, ".zip");
    text_free(&kept);
    return is_code || fragment_of(text);
}

static bool decode_code(const char *text, Share *share, Error *error) {
    Text kept = {0}, digits = {0}, bytes = {0};
    keep_only(text, true, &kept);
    const char *rest = "";
    long version = 0;
    for (size_t i = 0; i < kept.length && !version; i++)
        version = version_at(kept.bytes + i, &rest);
    keep_only(rest, false, &digits);
    bool read = false;
    if (!version)
        error_set(
            error, ERROR_FAULT,
            "that is not a share code, or is a link that was cut off: a code starts with " PREFIX
            "1- or " PREFIX "2-");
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

bool share_decode(const char *text, Share *share, Error *error) {
    *share = (Share){0};
    const char *fragment = fragment_of(text);
    Path name = path_format("%s", fragment ? fragment : ""), script;
    bool is_name =
        locate_shipped_game(string_trim(name.text), &script, IGNORE_ERROR("it is a code"));
    return (is_name ? read_game(share, string_trim(name.text), error)
                    : decode_code(fragment && *fragment ? fragment : text, share, error)) &&
           share_locate(share, error);
}
