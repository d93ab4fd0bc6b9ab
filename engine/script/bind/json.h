// Plain Lua data as JSON: numbers, strings, booleans and tables of them. Errors are a script's, and
// start with `what`.
#pragma once

#include "script/bind/api.h"
#include "script/json_fault.h"

typedef enum {
    JSON_KEYS_AS_WRITTEN, // a table is a list, or has only names for keys
    JSON_KEYS_EXACT,      // any whole number may be a key too: 3 is written "#3", and "#a" is "##a"
    JSON_KEYS_IN_ORDER,   // for decoding: an object is also a list of its values, as they were
                          // written
} JsonKeys;

// Pushes the value that the text holds. A null is nil.
void json_push_decoded(lua_State *L, const char *text, size_t length, JsonKeys keys,
                       const char *what);
// Pushes the text for the value at `index`, with the keys in order, and gives it.
const char *json_push_encoded(lua_State *L, int index, JsonKeys keys, const char *what);
