// Writes JSON straight into a Text, with no tree, so that a trace can afford it on every tick.
//
// Each value takes its key, which is NULL in an array and at the top. The writer has no state: it
// tells from the Text's last byte whether a comma is due, so a Text holds one document.
#pragma once

#include "base/text.h"

void json_begin_object(Text *json, const char *key);
void json_end_object(Text *json);
void json_begin_array(Text *json, const char *key);
void json_end_array(Text *json);

void json_put_string(Text *json, const char *key, const char *string);
// As number_text, or null if it is not finite.
void json_put_number(Text *json, const char *key, double number);
void json_put_integer(Text *json, const char *key, int64_t number);
void json_put_bool(Text *json, const char *key, bool truth);
void json_put_null(Text *json, const char *key);
// `value` is JSON already.
void json_put_encoded(Text *json, const char *key, const char *value);

// Puts the next value on a line of its own.
void json_break_line(Text *json);
