#include "base/format/json_writer.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

static void add_comma_if_due(Text *json) {
    int last = json->length ? (unsigned char)json->bytes[json->length - 1] : '\n';
    if (last != '{' && last != '[' && last != '\n')
        text_add(json, ",", 1);
}

static void begin_value(Text *json, const char *key) {
    add_comma_if_due(json);
    if (!key)
        return;
    text_add_json_string(json, key);
    text_add(json, ":", 1);
}

void json_begin_object(Text *json, const char *key) {
    begin_value(json, key);
    text_add(json, "{", 1);
}

void json_end_object(Text *json) {
    text_add(json, "}", 1);
}

void json_begin_array(Text *json, const char *key) {
    begin_value(json, key);
    text_add(json, "[", 1);
}

void json_end_array(Text *json) {
    text_add(json, "]", 1);
}

void json_put_string(Text *json, const char *key, const char *string) {
    begin_value(json, key);
    text_add_json_string(json, string);
}

void json_put_number(Text *json, const char *key, double number) {
    json_put_encoded(json, key, isfinite(number) ? number_text(number).text : "null");
}

void json_put_integer(Text *json, const char *key, int64_t number) {
    begin_value(json, key);
    text_add_format(json, "%" PRId64, number);
}

void json_put_bool(Text *json, const char *key, bool truth) {
    json_put_encoded(json, key, truth ? "true" : "false");
}

void json_put_null(Text *json, const char *key) {
    json_put_encoded(json, key, "null");
}

void json_put_encoded(Text *json, const char *key, const char *value) {
    size_t length = strlen(value);
    while (length > 0 && isspace((unsigned char)value[length - 1]))
        length--; // a line's end would hide that a comma is due
    begin_value(json, key);
    text_add(json, value, length);
}

void json_break_line(Text *json) {
    add_comma_if_due(json);
    text_add(json, "\n", 1);
}
